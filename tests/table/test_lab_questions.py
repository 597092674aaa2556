"""The lab's page of questions: what it lists, what it refuses, and what it asks."""

import os
import re
from contextlib import closing
from html import unescape

import pytest

from haulage.lab.chunks import WorkersLost
from haulage.lab.runner import Runner
from haulage.lab.study import Demand
from haulage.lab.talathen.goals.goals import GOALS
from haulage.table.lab.questions import Choices, asked
from haulage.table.lab.setting_list import MOST_LISTED
from haulage.table.lab.subject import Subject
from haulage.table.lab.workers import NICENESS, KeptWorkers
from haulage.talathen.house_rules import NUMBERS
from haulage.talathen.pack import MOST_CARDS
from tests.lab.talathen.playtests import pack_with
from tests.server import OWNER
from tests.table.lab import playtest, post, text_of
from tests.talathen import campaigns

ODD = "<i>Café</i> No. 2, a=b"


def page_of(server, kind, body=None):
    return post(server, f"/lab/new/{kind}{'&' if '?' in kind else '?'}ask=true", body).json()["url"]


def listed(server, page, search=""):
    markup = post(server, f"{page}/settings", {"search": search}).json()["markup"]
    found = re.findall(r'data-setting="([^"]+)">(.*?)</button>', markup)
    return {unescape(name): text_of(words) for name, words in found}


def test_a_campaign_lists_what_it_can_take_at_that_moment_with_its_present_values(server):
    host = server.open(campaigns.record(pack={"start": campaigns.SETUP}))["host"]
    page = page_of(server, f"campaign/{host}")
    before = listed(server, page)
    server.move(host, campaigns.DEAL).raise_for_status()
    after = listed(server, page)
    assert (before["start.treasury"], after["start.treasury"]) == (
        "The treasury 12",
        f"The treasury {campaigns.TREASURY}",
    )
    assert ["rulings.round_up" in each for each in (before, after)] == [True, False]
    assert not {"start.round", "start.ships.Hawk.hold"} & set(before)
    parts = post(server, f"{page}/picked", {"what_if": ["rulings.round_up", "start.income"]})
    assert re.findall('name="if ([^"]+)"', parts.json()["what-if"]) == ["start.income"]


def test_a_map_lists_its_rules(server):
    page = page_of(server, "logistico", {"map": "five-isles"})
    assert listed(server, page, "hold BOAT") == {"rules.holds.boat": "The hold of a boat 4"}
    questions = re.findall('data-question="(.*?)"', server.http.get(page, headers=OWNER).text)
    assert questions == ["playtest", "compare"]


@pytest.mark.slow
def test_the_most_cards_make_no_larger_page_and_any_can_be_found(server):
    cards = [campaigns.card(f"Crate {n}") for n in range(MOST_CARDS - 4)]
    packs = pack_with(), pack_with(*cards, campaigns.card(ODD, cost=7))
    small, large = (page_of(server, "file?name=a.json", pack.written()) for pack in packs)
    assert len({len(server.http.get(page, headers=OWNER).text) for page in (small, large)}) == 1
    assert sum(name.startswith("cards.") for name in listed(server, large)) == MOST_LISTED
    assert listed(server, large, "cost cafe") == {f"cards.{ODD}.cost": f"The cost of {ODD} 7"}


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"what_if": {"start.income": "-1"}}, 'The starting income cannot be "-1".'),
        ({"what_if": {"start.income": "1,2"}}, "several values"),
        ({"what_if": {"name": "Other"}}, "cannot be changed now"),
        ({"question": "compare"}, "Pick a setting first."),
        ({"question": "compare", "compared": "start.income", "values": "1, x"}, 'cannot be "x"'),
        ({"question": "compare", "compared": "start.income", "values": "1..9"}, "8 values"),
        ({"question": "goal", "goal": next(iter(GOALS))}, "Tick at least one"),
        ({"question": "goal", "goal": "riches", "movable": ["luck"]}, "riches"),
        ({"question": "balance", "requests": 0}, "requests in a round"),
        ({"bot": "examples/my_bot.py:play"}, "is played by"),
        ({"seconds": 86_400}, "seconds"),
    ],
)
def test_a_faulty_choice_is_refused_in_words(server, choices, words):
    body = {"question": "playtest", "bot": "adviser"} | choices
    refusal = post(server, f"{page_of(server, 'cards/built-in')}/ask", body)
    assert (refusal.status_code, words in refusal.json()["error"]) == (422, True), refusal.text


def test_the_choices_reach_the_question():
    subject = Subject.of_deck(pack_with(campaigns.card(ODD, worth=3)))
    common = {"bot": "spender", "seed": 7, "rounds": 2, "what_if": {f"cards.{ODD}.cost": "2"}}
    balance = asked(subject, Choices(question="balance", requests=4, seconds=180, **common))
    brief = balance.question.brief
    assert (brief.seed, brief.bots, brief.rounds, balance.seconds) == (7, ("spender",), 2, 180)
    assert (brief.demand, brief.settings) == (Demand(4, None), (f"cards.{ODD}.cost=2",))
    price = asked(subject, Choices(question="price", priced=f"cards.{ODD}.cost", **common))
    [card] = price.question.answer(Runner(seconds=0)).results["cards"]
    assert (card["name"], card["cost"]) == (ODD, 2)


def test_a_playtest_with_the_house_rules_says_so(server):
    page = page_of(server, "cards/built-in", {"house_rules": True})
    assert ", with house rules</h1>" in server.http.get(page, headers=OWNER).text
    assert listed(server, page)["rules.investment_fee"].endswith(f" {NUMBERS['investment_fee']}")


def test_a_stopped_question_says_so_is_listed_and_can_be_asked_again(server):
    page = page_of(server, "file?name=Fridays.json", campaigns.record())
    choices = {"question": "balance", "bot": "spender", "seconds": 180, "seed": 7}
    first = playtest(server, f"{page}/ask", choices)
    second = playtest(server, f"{first}/repeat")
    for path in first, second:
        words = text_of(server.http.get(path, headers=OWNER).text)
        assert re.search("The playtest was stopped .* Ask again, and allow 3 minutes", words)
    assert re.search("too tight\\? .* on seed 7", words)
    links = re.findall(r'<a href="(/lab/[^/"]+)"', server.http.get(page, headers=OWNER).text)
    assert links[:2] == [second, first]


@pytest.mark.skipif(not hasattr(os, "nice"), reason="Windows has classes of priority instead.")
def test_the_workers_give_way_to_the_table_and_last_until_they_are_lost():
    own = os.nice(0)
    with closing(KeptWorkers(1)) as workers:
        [first, _] = workers(os.nice, 2)  # Each game adds its number to the process's niceness.
        [again] = workers(os.nice, 1)
        assert (first, again) == (min(own + NICENESS, 19), min(own + NICENESS + 1, 19))
        with pytest.raises(WorkersLost):
            list(workers(os._exit, 1))
        assert list(workers(abs, 1)) == [0]
    assert os.nice(0) == own
