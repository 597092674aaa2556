"""What the log, the reports and the recap say, held against the states of random campaigns."""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from haulage import talathen
from haulage.talathen import report
from haulage.talathen.books import item_words, market_name
from haulage.talathen.card_words import card_words
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.hand_over import hand_overs
from haulage.talathen.history import rounds
from haulage.talathen.ledger import ledger
from haulage.talathen.orders import Spend, Use
from haulage.talathen.state import ASSETS, CONTRACTS, STAFF, STOCKPILE, market, purse
from haulage.talathen.viewing import view_of
from tests.talathen.campaigns import smuggling
from tests.talathen.random_packs import played_out
from tests.talathen.random_play import play_on

SWITCHES = ("round_up", "lasting_overtime", "hide_failed_runs", "keep_leftovers", "plain_symbols")
SEEDS = range(6)


@cache
def played(seed):
    """A campaign of five rounds, and its steps. Its GM grants contracts and goods besides."""
    chance = Random(seed)
    game = talathen.new_campaign(seed, rulings={name: chance.random() < 0.5 for name in SWITCHES})
    contracts = [key for key, card in game.pack.card.items() if card.kind == "contract"]
    contracts = [key for key in contracts if not game.pack.card[key].needs]
    while game.round <= 5:
        play_on(game, chance)
        if chance.random() < 0.02:
            game.play(f"sign {chance.choice(contracts)}: a treaty")
            game.play(f"adjust handed of {chance.choice([*game.pack.goods])} by 2: loot")
    return game, list(game.steps())


def named(members, name):
    [key] = [key for key, member in members.items() if member.name == name]
    return key


def at(state, name):
    places = ("local", "production", *state.pack.world)
    return next(key for key in places if market_name(state.pack, key).lower() == name.lower())


def says(state, words, items):
    """Whether the words list just these items, in any order."""
    lists = (text.replace(" and ", ", ") for text in (words, item_words(state.pack, items)))
    return len({tuple(sorted(text.split(", "))) for text in lists}) == 1


def gained(was, now, place):
    return Counter(now.at(place)) - Counter(was.at(place))


def run_of(state, name):
    return state.now.runs[named(state.characters, name)]


def character(state, name):
    return state.characters[named(state.characters, name)]


def sums_up(terms, result):
    return sum(map(int, re.findall(r"-?\d+", terms.replace("− ", "-")))) == int(result)


def halves(terms, half, rounded):
    odd = {None: 0, "down": 1, "up": -1}[rounded]
    return sums_up(terms, 2 * int(half) + odd)


def running(state, name):
    key = named(state.pack.card, name)
    return state.at(CONTRACTS).get(key, 0) + state.at(ASSETS).get(key, 0)


def turned_up(was, now, name):
    new = now.now.events[len(was.now.events) :]
    return Counter(each.card for each in new if each.market == at(now, name))


def lasts_through(state, name, last):
    """Whether an asset has that last round, unless another card has skipped past it since."""
    ends = [each.last_round for each in view_of(state, None).assets if each.card.name == name]
    return (last and int(last)) in ends or int(last) < state.round


def new_names(was, now):
    old, new = ([each.name for each in (*s.pack.cards, *s.pack.worlds)] for s in (was, now))
    return [f"from {one} to {other}" for one, other in zip(old, new, strict=True) if one != other]


def does_now(state, name):
    return card_words(state.base_pack, state.base_pack.card[named(state.pack.card, name)])


# A sentence, and what must hold of the states before and after its step.
LOG = {
    r"Income brings (\d+) credits? to the treasury\.": lambda was, now, n: (
        in_force(was).income == int(n)
    ),
    r"The production pool gets (.+)\.": lambda was, now, cards: says(
        now, cards, gained(was, now, market("production"))
    ),
    r"Dealt to (.+?): (.+)\.": lambda was, now, name, cards: says(
        now, cards, gained(was, now, market(at(now, name))) + turned_up(was, now, name)
    ),
    r"(.+) has (\d+) cards?, with (.+) face up\.": lambda was, now, name, n, top: (
        (seen := view_of(now, None).markets[at(now, name)]).face_down == int(n) - 1
        and [card.name for card in seen.cards] == [top]
    ),
    r".+ raises income to (\d+)(?: \(now .+\))?\. The price: .+": lambda was, now, n: (
        now.income == was.income + 1 == int(n)
    ),
    r".+ raises (?!income)(.+) to (\d+)(?: \(.+\))?\. The price: .+": lambda was, now, name, n: (
        now.manufacturing[named(now.pack.card, name)] == int(n)
    ),
    r".+ The price: (.+) = (−?\d+).*": lambda was, now, terms, n: sums_up(
        terms, n.replace("−", "-")
    ),
    r"The treasury pays (\d+) credits?\.": lambda was, now, n: (
        was.treasury - now.treasury == int(n)
    ),
    r"It raises (\d+) credits?: .+": lambda was, now, n: now.treasury == was.treasury - 1 + int(n),
    r"It raises .+: \((.+)\) ÷ 2 = (\d+)(?:, rounded (\w+))?\.": lambda was, now, *sum: halves(
        *sum
    ),
    r"It raises nothing\.": lambda was, now: now.treasury == was.treasury - 1,
    r"Overtime adds (.+) to the production pool\.": lambda was, now, cards: says(
        now, cards, gained(was, now, market("production"))
    ),
    r"(.+) is sent to (.+?) in (.+?), .+": lambda was, now, name, world, ship: (
        run_of(now, name)[:2] == (at(now, world), named(now.ships, ship))
    ),
    r"(.+) gets through (?:to|after all).+": lambda was, now, name: (
        run_of(now, name).stage == "through"
    ),
    r"(.+) fails to get to .+": lambda was, now, name: run_of(now, name).stage == "failed",
    r"The run earns (\d+) credits?\.": lambda was, now, n: now.treasury == was.treasury + int(n),
    r"(.+) is wounded, and misses runs through round (\d+)\.": lambda was, now, name, n: (
        character(now, name).wounded_until == int(n) > now.round
    ),
    r"(.+) is captured, and (.+) is held\.": lambda was, now, name, ship: (
        character(now, name).captured and now.ships[named(now.ships, ship)].held
    ),
    r"(.+) is revealed: (.+)\.": lambda was, now, name, cards: (
        says(now, cards, Counter(now.at(market(at(now, name)))) + turned_up(was, now, name))
        and not view_of(now, None).markets[at(now, name)].face_down
    ),
    r"(.+) receives (\d+) credits? of their own\.": lambda was, now, name, n: (
        gained(was, now, purse(named(now.players, name))) == {"credits": int(n)}
    ),
    r"(.+) gives (\d+) credits? to the treasury for (\d+) clout\.": lambda was, now, name, n, c: (
        now.players[key := named(now.players, name)].clout == was.players[key].clout + int(c)
        and now.treasury == was.treasury + int(n)
    ),
    r".+ buys (.+) from (.+)\.": lambda was, now, card, name: says(
        now, card, gained(now, was, market(at(now, name)))
    ),
    r".+ hands (.+) to the chief of staff\.": lambda was, now, items: says(
        now, items, gained(was, now, STAFF)
    ),
    r"The chief of staff (?:spends|gives up, unspent:|returns to the stockpile:) ([^:]+)[:.].*": (
        lambda was, now, items: says(now, items, gained(now, was, STAFF))
    ),
    r"Unsold at (.+?): (.+)\.": lambda was, now, name, cards: says(
        was, cards, was.at(market(at(was, name)))
    ),
    r"(.+) (?:has run its term|is fulfilled, and returns to its deck)\.": lambda was, now, name: (
        running(now, name) < running(was, name)
    ),
    r"Round (\d+) is over, and the unsold cards return to their decks\.": lambda was, now, n: (
        int(n) == now.round - 1
        and not any(items for place, items in now.holdings.items() if place.kind == "market")
    ),
    r"GM: The treasury goes from (\d+) to (\d+)\..+": lambda was, now, *both: (
        both == (str(was.treasury), str(now.treasury))
    ),
}


# The same for assets, events and edits, in campaigns on random packs.
CHANGED = {
    r"(.+) turns up at (.+)\.": lambda was, now, card, name: (
        named(now.pack.card, card) in turned_up(was, now, name)
    ),
    r"(.+) is in force (?:for good|through round (\d+)): .+": lambda was, now, name, last: (
        lasts_through(now, name, last)
    ),
    r"GM: The (?:asset|event) (.+) runs from round (\d+)\..+": lambda was, now, name, n: (
        now.assets[-1][:2] == (named(now.pack.card, name), int(n))
    ),
    r"The GM cancels (.+?)\. .+": lambda was, now, name: (
        running(now, name) == running(was, name) - 1
    ),
    r"The card (.+?)(?: is new|: .+?)\. It (?:now )?reads: “(.+)”": lambda was, now, name, does: (
        does_now(now, name) == does
    ),
    r"What is in play keeps its effect, as (.+)( \(old[ \d]*\))\.": lambda was, now, name, mark: (
        does_now(now, name + mark) == does_now(was, name)
    ),
    r"GM: A (?:card|trade world)'s name goes (from .+?)\. .+": lambda was, now, words: (
        new_names(was, now) == [words]
    ),
    r"GM: (Ann|Red) leaves the campaign\..+": lambda was, now, name: (
        {*was.players, *was.squadrons} - {*now.players, *now.squadrons} == {name.lower()}
    ),
    r"GM: The round goes from (\d+) to (\d+)\..+": lambda was, now, old, new: (
        was.round == int(old) and now.round >= int(new)
    ),
}


def heard_in(steps, sentences):
    """The sentences that some steps have, once it is seen that they hold."""
    for _, was, now, events in steps:
        for event in events:
            for sentence, holds in sentences.items():
                if found := re.fullmatch(sentence, event.text):
                    assert holds(was, now, *found.groups()), event.text
                    yield sentence


@pytest.mark.slow
def test_the_log_says_what_happened():
    steps = [step for seed in SEEDS for step in played(seed)[1]]
    for fate in ("wounded", "captured"):  # which chance may not have brought
        steps += smuggling("send Kel to Naboo", "run Kel = F", f"despair Kel = {fate}").steps()
    assert {*heard_in(steps, LOG)} == LOG.keys()


def test_the_log_says_what_became_of_assets_events_and_edits():
    steps = [step for seed in range(8) for step in played_out(seed)[1]]
    assert {*heard_in(steps, CHANGED)} == CHANGED.keys()


def books(lines):
    """The treasury, the income, and the names of the contracts that some lines give."""
    text = "\n".join(lines)
    sums = re.search(r"The treasury holds (\d+).*?, and income is (\d+)", text).groups()
    return *map(int, sums), Counter(re.findall(r"Contract: (.+?)(?:, to round \d+)?\. ", text))


def kept_by(state):
    contracts = Counter(state.pack.card[each.card].name for each in state.contracts)
    return state.treasury, state.income, contracts


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rounds_report_has_all_its_public_sentences_and_the_books_that_it_leaves(seed):
    game, steps = played(seed)
    for round in rounds(game.opening, steps):
        own = [step for step in steps if step.before.round == round.opening.round]
        messages = report.full_log(round)
        told = [text for step in own for text in step.told if not text.startswith("Phase ")]
        assert [text for _, texts in round.steps for text in texts] == told
        assert books(messages) == kept_by((own or steps)[-1].after)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_recap_says_how_things_stand_and_only_what_can_be_done(seed):
    for _, _, state, _ in played(seed)[1][::3]:
        lines = list(report.left_off(view_of(state, None)))
        text = "\n".join(lines)
        assert books(lines) == kept_by(state)
        assert says(state, re.search(r"The stockpile: (.+)\.", text)[1], state.cards_at(STOCKPILE))
        held = re.search(r"The chief of staff holds (.+)\.", text)
        assert says(state, held[1] if held else "nothing", state.at(STAFF))
        out = {each.name for each in state.characters.values() if not each.fit_in(state.round)}
        assert set(re.findall(r"(.+) is (?:captured|wounded)", text)) == out


@pytest.mark.parametrize("seed", SEEDS)
def test_the_hand_over_lists_account_for_all_that_he_got_and_spent(seed):
    game, steps = played(seed)
    *past, latest = hand_overs(game.opening, steps).values()
    listed = [each for handed in (*past, latest) for each in handed]
    assert sum(each.count for each in listed) == sum(
        gained(was, now, STAFF).total() for _, was, now, _ in steps
    )
    spent = sum(n for each in listed for fate, n in each.fates.items() if fate.startswith("spent"))
    spending = [step for step in steps if isinstance(step.order, Spend | Use)]
    assert spent == sum(gained(now, was, STAFF).total() for _, was, now, _ in spending) > 0
    assert not any("still held" in each.outcome for handed in past for each in handed)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_credit_in_the_ledger_names_whom_or_what_its_order_named(seed):
    game, steps = played(seed)
    for line in ledger(game.opening, steps, secrets=False):
        order, was, _, _ = steps[line.step - 1]
        if line.step and line.item == "Credits":
            names = [getattr(order, "reason", "")]
            names += [was.pack.card[order.card].name] if hasattr(order, "card") else []
            for who in ("officer", "smuggler"):
                names += [was.characters[getattr(order, who)].name] if hasattr(order, who) else []
            assert all(name in line.why for name in names), line
