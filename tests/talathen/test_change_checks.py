"""What looks live in a pack and does nothing gets a warning, and what is sound gets none."""

import pytest

from haulage import Refusal, catalog
from haulage.talathen.change_checks import change_warnings
from haulage.talathen.changes.change import parse_change
from haulage.talathen.checks import pack_warnings
from haulage.talathen.pack import Pack
from tests.talathen.campaigns import CARDS, PACK, SETUP, campaign, card, character

LOCAL_ONLY = {"worlds": [{"name": "Naboo", "risk": "low", "boxes": {"rebel": 2}}]}
ONE_BOX = {"worlds": [{"name": "Naboo", "risk": "low", "boxes": {"common": 1}}]}
TUG = card("Tow", effect={"ship": {"name": "Tug", "hold": 1}})


def odd(*does, kind="immediate", name="Odd", **more):
    return card(name, cost=int(kind != "event"), kind=kind, effect={"does": does}) | more


def pack(*cards, **parts):
    return Pack.read(PACK | {"cards": [*cards, *CARDS], "start": SETUP} | parts)


@pytest.mark.parametrize(
    ("idle", "sound", "warning"),
    [
        (
            pack(odd(effect={"gm": "+1 income"})),
            pack(odd(effect={"gm": "A song."})),
            "effect.gm: Odd: ",
        ),
        (
            pack(odd("income by +1", "wounded of Kell to 0")),
            pack(odd("wounded of kel to 0")),
            'does[1]: Odd: There is no character "Kell". Did you mean "Kel"?',
        ),
        (
            pack(odd("hold of Tug by +1")),
            pack(odd("hold of Tug by +1"), TUG),
            'There is no ship "Tug". This does nothing until there is one.',
        ),
        (pack(odd("chief to Zed")), pack(odd("chief to none")), 'no player "Zed"'),
        (pack(odd("free of Blue to no")), pack(odd("free of all to no")), 'no squadron "Blue"'),
        (
            pack(odd("counter of Honour by +1", "counter of Honor by +1")),
            pack(
                odd("counter of Base 1 by +1", "counter of Base 2 by +1", "counter of base 1 by 1")
            ),
            '"Honor" and "Honour" are two counters',
        ),
        (pack(odd("counter of Credits by +1")), pack(odd("counter of Risk by +1")), '"treasury"'),
        (
            pack(odd("risk of chosen by -1", kind="asset", term=1)),
            pack(odd("cost of common by -1", kind="asset", term=1)),
            'term: Odd: Its change of "risk" never matters',
        ),
        (
            pack(odd(kind="event", term=1, effect={"income": 1})),
            pack(odd(kind="event", term=2, effect={"income": 1})),
            '"income" never matters',
        ),
        (
            pack(odd("risk of this by +1", kind="event"), **LOCAL_ONLY),
            pack(odd("rebel-boxes of this by +1", kind="event"), **LOCAL_ONLY),
            "No trade world is dealt common cards",
        ),
        (
            pack(odd("captured of this to yes", kind="event"), **ONE_BOX),
            pack(odd("captured of this to yes", kind="event")),
            "before any smuggler is sent",
        ),
        (
            pack(odd("income by +1", kind="event", cost=2)),
            pack(odd("income by +1", kind="event")),
            "its cost is unused",
        ),
        (
            pack(odd("risk of Naboo by -1")),
            pack(odd("risk of Naboo by -1"), odd("risk of all by +1", name="Other")),
            "changes nothing, since that is low already",
        ),
        (
            pack(odd("income to 3", "income to 4")),
            pack(odd("income to 3", "income by +1")),
            'is set aside by "income to 4"',
        ),
        (
            pack(start={"characters": [character("Zed", None, talents=["hold of this by +1"])]}),
            pack(start={"characters": [character("Zed", None, talents=["mental of this by +b"])]}),
            'talents[0]: Zed: "this" means their ship',
        ),
    ],
)
def test_what_does_nothing_is_a_warning(idle, sound, warning):
    [found] = change_warnings(idle)
    assert warning in str(found)
    assert list(change_warnings(sound)) == []


def test_a_record_is_checked_against_its_present_crew():
    game = campaign(pack={"cards": [*CARDS, odd("hold of Tug by +1")]})
    said = 'cards[8].effect.does[0]: Odd: There is no ship "Tug".'
    assert said in " ".join(catalog.examine(game.record()).warnings)
    game.play("acquire Tug hold 2: a gift")
    assert said not in " ".join(catalog.examine(game.record()).warnings)


@pytest.mark.parametrize(
    ("change", "given"),
    [
        ("stockpile of Relic by +1", True),
        ("local of Relic to 1", True),
        ("handed of chosen by +1", True),
        ("stockpile of Relic by -1", False),
        ("cost of Relic by +1", False),
    ],
)
def test_a_card_that_only_a_change_gives_comes_into_play(change, given):
    warnings = " ".join(pack_warnings(pack(odd(change), card("Relic", copies=0))))
    assert ("Relic has no copies" not in warnings) is given


def test_an_unknown_dial_is_sent_to_free_text_unless_it_is_a_slip():
    with pytest.raises(Refusal, match=r"belongs in the free text.*does nothing by itself"):
        parse_change("morale by +1")
    with pytest.raises(Refusal, match=r'Did you mean "income"\?$'):
        parse_change("incom by +1")
