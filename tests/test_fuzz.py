"""Whatever is typed or opened is refused in plain words, or is understood and reads back.

`HAULAGE_FUZZ=5000 pytest tests/test_fuzz.py` tries that many fresh inputs in each test.
"""

import cProfile
import json
import os
import re
import signal
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from statistics import fmean
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haulage import Refusal, catalog
from haulage.core.json_files import format_json, parse_json
from haulage.dice import Pool
from haulage.dice.reading import parse_roll
from haulage.lab.dials import with_settings
from haulage.lab.studies import study_of
from haulage.lab.study import Brief
from haulage.lab.tally import Tally
from haulage.logistico import game as logistico
from haulage.logistico.notation import parse_move
from haulage.sheets import read_cards
from haulage.sheets.workbook import write_workbook
from haulage.talathen import GM, Campaign
from haulage.talathen.ledger import as_csv, ledger
from haulage.talathen.pack import Pack
from haulage.talathen.prompting import prompt
from tests.lab.varying import varied_packs
from tests.refusals import refused
from tests.sheets import making
from tests.slips import SCRAPS, damaged, misedited, mistyped, retuned
from tests.talathen import campaigns

pytestmark = pytest.mark.slow

LONG_RUN = int(os.environ.get("HAULAGE_FUZZ", 0))
MOST_CALLS = 3_000_000  # for one input: about a second's work
RUNAWAY = 60  # seconds of processor time
LONGEST_LINE = 600
JARGON = re.compile(
    r"Input should|Value error|pydantic|object at 0x|instance of|[\x00-\x09\x0b-\x1f]"
)

CASE = Path(__file__).parent / "logistico" / "cases" / "example-4-bonus.json"
GAME = json.loads(CASE.read_text("utf-8"))
FULL_GAME = GAME | {"pack": logistico.read_pack(GAME).written()}
MOVES = [*GAME["moves"], "load white n1, move s2, unload white n3", "give red truck, take red boat"]
POOLS = ["yygpp", "2y 1g 2p", "2Y+1G, 2P", "2 proficiency dice 1 ability", "blk 3 reds"]
ROLLS = ["S S T", "2 successes, triumph", "net triumph 2S T", "y:SA g:- p:FT", "-"]
ROLLS += ["Two successes, a threat and no adv.", "Passes, with 1 success after cancelling."]
ORDERS = [
    'adjust name of Kel to "Kel: the Bold": a title',
    "adjust fighters of Red by -2: the raid",
    "adjust mental of Mara to 2y 1g: training",
    "recruit Vex mental ygg smuggling yg for Bo: rescued",
    "join Cy: a new player",
    "acquire Moth hold 4: stolen",
    "switch mental-difficulty to 3",
    "muster Blue fighters 2: volunteers",
    f"repack = {json.dumps(campaigns.PACK)}",
    campaigns.DEAL,
    "invest Fin with +2b -p ^g +A = S S",
    "pay Fin for 4",
    "overtime Manu = net 2S",
    "produce fuel, food by Manu",
    "plant Codes on Varn: a rumour",
    "next",
    "send Kel to Naboo in Hawk with 1 red, 1 gold",
    "run Kel = F",
    "despair Kel = wounded",
    "reroll Kel losing Red = die:victory",
    "accept Kel",
    "next",
    "donate 1 from Bo",
    "buy rope from Naboo for 1",
    "next",
    "hand 1 x rope, 3 credits",
    "spend rope: the war",
]
CAMPAIGN = campaigns.campaign(*ORDERS).record()
SHEET = [
    ("Name", "Deck", "Cost", "Copies", "Kind", "Gives cards", "Term", "Starting stockpile"),
    ("Fuel", "basic", "1", "", "", "", "", "2"),
    ("Café Rations", "common", "3 cr", "x2", "goods", "2 Fuel", "", ""),
    ("Charter", "rebel", "1 200", "1", "contract", "Fuel x2", "3", ""),
]
PACK = Pack.read(campaigns.PACK | {"start": campaigns.SETUP})
WORKBOOKS = [write_workbook(PACK), (making.SAVED / "messy.ods").read_bytes()]
DIALS = {
    "logistico": ["rules.storage=0..3", "income.*.delivery=+2", "rotating_start", "costs[2]=1,3"],
    "talathen": ["start.income=1,+5", "cards.*.cost=+1", "cards[Rope].copies=0..2", "round_up=yes"],
}


def tries(quick):
    return settings(max_examples=LONG_RUN or quick, derandomize=not LONG_RUN)


@contextmanager
def bounded_work():
    """Work is counted in calls, which a busy machine does not change.

    A regular expression that backtracks without end makes none, so a timer breaks that off.
    """
    signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("This input never ends."))
    signal.setitimer(signal.ITIMER_VIRTUAL, RUNAWAY)
    try:
        with cProfile.Profile(subcalls=False) as profile:
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    calls = sum(entry.callcount for entry in profile.getstats())
    assert calls < MOST_CALLS


def understood(read, *typed):
    """What was read; or None, if it was refused in words that a person can use."""
    with bounded_work():
        try:
            return read(*typed)
        except Refusal as refusal:
            lines = str(refusal).encode().decode().split("\n")
    for line in lines:
        assert 10 < len(line) < LONGEST_LINE
        assert not JARGON.search(line)
    return None


def reopened(game):
    return catalog.open_record(parse_json(format_json(game.record()).encode()))


def a_campaign_reads_back(campaign):
    again = reopened(campaign)
    assert again.view(GM) == campaign.view(GM)
    assert as_csv(ledger(again.opening, again.steps(), secrets=True)).count(b"\n") >= 1


@tries(200)
@given(mistyped(POOLS))
def test_a_pool(typed):
    if pool := understood(Pool.parse, typed):
        assert 1 <= len(pool.dice) <= 40
        assert Pool.parse(str(pool)) == Pool.parse(pool.words) == pool


@tries(200)
@given(mistyped(ROLLS))
def test_a_roll(typed):
    if roll := understood(parse_roll, typed):
        assert parse_roll(str(roll)) == roll


@tries(150)
@given(mistyped(MOVES))
def test_a_move(typed):
    if move := understood(parse_move, typed):
        assert parse_move(str(move)) == move
    game = logistico.from_record(GAME | {"moves": []})
    played = understood(game.play, typed)
    assert reopened(game).moves == ((str(move),) if played else ())


@tries(150)
@given(st.integers(0, len(ORDERS) - 1), st.data())
def test_an_order(number, data):
    campaign = campaigns.campaign(*ORDERS[:number])
    typed, before = data.draw(mistyped([ORDERS[number]])), campaign.moves
    understood(campaign.read, typed, "Bo")
    understood(prompt, typed, campaign.choices(GM))
    if understood(campaign.play, typed) is None:
        assert campaign.moves == before
    else:
        a_campaign_reads_back(campaign)


def assert_refused_or_read_back(data):
    """Gives whether the record was understood."""
    data = understood(parse_json, json.dumps(data).encode())
    if not (data and understood(catalog.examine, data) and catalog.is_record(data)):
        return False
    game = catalog.open_record(data)
    assert reopened(game).record() == game.record()
    if isinstance(game, Campaign):
        a_campaign_reads_back(game)
    return True


@tries(150)
@given(misedited(FULL_GAME))
def test_a_spoilt_logistico_record(data):
    assert_refused_or_read_back(data)


@tries(100)
@given(misedited(CAMPAIGN))
def test_a_spoilt_talathen_record(data):
    assert_refused_or_read_back(data)


@pytest.mark.parametrize("record", [FULL_GAME, CAMPAIGN], ids=["logistico", "talathen"])
def test_a_retuned_record(record):
    """Most spoilt records are refused, so these are the ones that try the round trip."""
    read_back = []

    @tries(100)
    @given(retuned(record))
    def try_one(data):
        read_back.append(assert_refused_or_read_back(data))

    try_one()
    assert fmean(read_back) > 0.4


@tries(100)
@given(mistyped([json.dumps(GAME, indent=1), json.dumps(PACK.written())]), st.data())
def test_the_text_of_a_pack_or_a_record(typed, data):
    content = typed.encode(data.draw(st.sampled_from(["utf-8", "utf-16"])), "surrogatepass")
    if found := understood(lambda: catalog.examine(parse_json(content))):
        assert found.game in catalog.GAMES


@tries(100)
@given(mistyped([making.text(SHEET, separator) for separator in ",;\t"]), SCRAPS)
def test_a_delimited_sheet(typed, name):
    if reading := understood(read_cards, typed.encode(errors="surrogatepass"), name, PACK):
        assert Pack.read(parse_json(format_json(reading.pack.written()).encode())) == reading.pack


@tries(20)
@given(st.sampled_from(WORKBOOKS).flatmap(damaged))
def test_a_damaged_workbook(content):
    if reading := understood(read_cards, content, "cards", PACK):
        assert reading.pack.cards


@tries(25)
@given(st.sampled_from(WORKBOOKS), st.data())
def test_a_workbook_with_odd_cells(content, data):
    with ZipFile(BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = data.draw(st.sampled_from([n for n in parts if re.search("content|sheet|String", n)]))
    # Only texts and attributes' values change, since broken XML is refused at once.
    xml = re.split(r'((?<=>)[^<>]+(?=<)|(?<==")[^"/]+(?="))', parts[name].decode())
    at = 2 * data.draw(st.integers(len(xml) // 8, len(xml) // 2 - 1)) + 1
    xml[at] = data.draw(SCRAPS | mistyped([xml[at]]))
    parts[name] = "".join(xml).encode(errors="surrogatepass")
    if reading := understood(read_cards, making.zipped(parts), "cards", PACK):
        assert Pack.read(reading.pack.written()) == reading.pack


@tries(20)
@given(mistyped(["Café Rations", "=1+1"]), mistyped(["Two lines\nof text."]))
def test_a_card_in_the_template(name, text):
    cards = [*campaigns.CARDS, campaigns.card(name, text=text)]
    if pack := understood(Pack.read, PACK.written() | {"cards": cards}):
        content = write_workbook(pack)
        assert len(read_cards(content, "cards").pack.cards) == len(cards)


@pytest.mark.parametrize("game", DIALS)
@tries(60)
@given(data=st.data())
def test_a_dial(game, data):
    pack = PACK if game == "talathen" else logistico.read_pack(GAME)
    typed = data.draw(mistyped(DIALS[game]))
    varied, single = understood(varied_packs, pack, typed), understood(with_settings, pack, typed)
    assert single == (varied[0][1] if varied and len(varied) == 1 else None)
    for label, _ in varied or ():
        assert label.isprintable()


@tries(25)
@given(misedited(PACK.written()), st.sampled_from(["adviser", "random", "investor"]))
def test_any_pack_can_be_playtested(data, policy):
    if pack := understood(lambda: Pack.read(parse_json(json.dumps(data).encode()))):
        last = pack.start.round + 1
        study = study_of("talathen", Brief(pack, bots=(policy,), rounds=last))
        with bounded_work():
            row, record = study.play(0)
            assert study.report(Tally([row])).findings
        assert catalog.open_record(record()).round == last + 1


@pytest.mark.parametrize(
    ("start", "repeated", "saying"),
    [
        ("deal ", "a ", "is not understood"),
        ("repack ", "a ", "is not understood"),
        ("deal = local: ", "rope, ", "the decks hold 6"),
        ("deal = local: ", "guns ", "longer than"),
        ("deal = ", "naboo ", "longer than"),
        ("repack = ", "[", "nested too deeply"),
    ],
)
def test_a_very_long_order_is_refused_without_much_work(start, repeated, saying):
    typed = start + (repeated * (900_000 // len(repeated))).rstrip(", ")
    with bounded_work(), refused(saying=saying):
        campaigns.campaign(typed)
