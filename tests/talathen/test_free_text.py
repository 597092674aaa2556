"""Free text that reads like a change."""

import pytest

from haulage import talathen
from haulage.core.json_files import Json
from haulage.talathen.campaign import Campaign, load_pack
from haulage.talathen.changes.change import join_changes, parse_change
from haulage.talathen.changes.words import change_words
from haulage.talathen.dials import DIALS
from haulage.talathen.free_text import free_text_warnings, source_and_text, suggested_changes
from haulage.talathen.pack import Pack
from tests.talathen.card_texts import PASSED_OVER, TEXTS

PACK = load_pack()
NAMES = talathen.new_campaign(1, players=["Ann", "Bo"]).choices("gm")
NAMES["counter"] = {"Glory": "Glory"}
TURNS = {
    "count": ["by +2", "by -1", "to 3", "to 0"],
    "risk": ["by -1", "to high"],
    "yes_no": ["to yes", "to no"],
    "pool": ["by +bb", "by -g", "by ^g", "to ygg"],
    "some_pool": ["by +b", "to yb"],
    "someone": [f"to {next(iter(NAMES['character'].values()))}", "to none"],
    "some_ship": [f"to {next(iter(NAMES['ship'].values()))}", "to none"],
    "some_player": ["to Ann", "to none"],
}


def read(text: str) -> str:
    return join_changes(suggested_changes(text, NAMES))


def pack_with(effect: Json, **card: object) -> Pack:
    data = PACK.written()
    data["cards"] = [*data["cards"], {"name": "Gift", "deck": "common", "cost": 0, **card}]
    data["cards"][-1]["effect"] = effect
    return Pack.read(data, "pack")


def warnings(text: str, other: Json | None = None, **card: object) -> list[str]:
    found = free_text_warnings(pack_with({"gm": text, **(other or {})}, **card))
    return [said for path, said in found if path == ("cards", len(PACK.cards), "effect", "gm")]


@pytest.mark.parametrize("text", TEXTS)
def test_a_text_is_read_rightly_or_not_at_all(text: str) -> None:
    assert read(text) == ("" if text in PASSED_OVER else TEXTS[text])


@pytest.mark.parametrize("name", [name for name, dial in DIALS.items() if dial.value in TURNS])
def test_the_notation_and_the_tables_own_words_are_read(name: str) -> None:
    kind = DIALS[name].subject
    subjects = [f" of {list(NAMES[kind].values())[-1]}"] if kind else [""]
    subjects += [" of chosen", " of all"] if kind not in (None, "counter") else []
    for subject in subjects:
        for turn in TURNS[DIALS[name].value]:
            change = parse_change(f"{name}{subject} {turn}")
            if name == "revealed" and not change.value:  # No card can say that.
                continue
            assert read(str(change)) == str(change)
            assert read(f"Bacta Tanks: {change_words(PACK, change)}.") == str(change)


def test_only_a_cards_name_is_passed_over_before_a_colon() -> None:
    names = {"card": {"plan-b-run": "Plan B: Run"}}
    assert source_and_text("Plan B: Run: +1 income", names) == ("Plan B: Run", "+1 income")
    assert read("On a triumph: +1 income") == ""


@pytest.mark.parametrize("piece", ["a", " ", "1 to ", "of by ", ", and ", ": ", "{0}", '"', "+9"])
def test_no_text_is_too_long_or_too_odd(piece: str) -> None:
    assert read(piece * 40) == read(piece * 20_000) == ""


@pytest.mark.parametrize(
    ("kind", "text", "dial", "subject", "value"),
    [
        ("immediate", "gain 3 credits", "treasury", "", 3),
        ("immediate", "The Empire gains 1 influence on Cahn", "empire", "cahn", 1),
        ("immediate", "Income +1.", "income", "", 1),
        ("immediate", "common cards cost 1 less", "cost", "field-rations", -1),
    ],
)
def test_what_a_warning_says_to_write_does_what_the_text_says(
    kind: str, text: str, dial: str, subject: str, value: int
) -> None:
    [warning] = warnings(text, kind=kind)
    pack = pack_with({"does": warning.split("“")[-1].split("”")[0].split("; ")}, kind=kind)
    campaign = Campaign(pack, pack.start, 1)
    campaign.play("deal")
    campaign.play("adjust local of gift by 1: test")
    while campaign.phase != "purchases":
        campaign.play("next")
    before = int(campaign.readings()[dial][subject])
    campaign.play("buy gift from local")
    assert int(campaign.readings()[dial][subject]) == before + value


@pytest.mark.parametrize(
    "card",
    [{}, {"kind": "asset"}, {"kind": "event"}, {"kind": "contract", "term": 2}],
    ids=str,
)
def test_what_a_warning_says_to_write_is_accepted_on_that_card(card: Json) -> None:
    texts = [text for text, meant in TEXTS.items() if meant and text not in PASSED_OVER]
    cards = [{"name": f"G{n}", "deck": "common", "cost": 0, **card} for n in range(len(texts))]
    others = list(PACK.written()["cards"])
    data = [each | {"effect": {"gm": text}} for each, text in zip(cards, texts, strict=True)]
    found = free_text_warnings(Pack.read(PACK.written() | {"cards": data + others}, "pack"))
    advice = {path[1]: said.split("“")[-1].split("”")[0] for path, said in found}
    mended = [
        each | {"effect": {"does": advice[n].split("; ")}} if n in advice else each
        for n, each in enumerate(cards)
    ]
    assert len(advice) > 10
    Pack.read(PACK.written() | {"cards": mended + others}, "pack")


def test_there_is_no_warning_where_the_change_would_not_do() -> None:
    assert warnings("gain 3 credits")
    assert not warnings("gain 3 credits", kind="asset")
    assert not warnings("gain 3 credits", {"credits": 3})
    assert not warnings("one wounded character recovers", kind="event")
    assert not warnings("Heal one character. Free one character.")
    assert not warnings("Imperial Crackdown costs 1 less")
