"""A round's dispatch: worked cases, and every sentence held against the states of random rounds."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import groupby
from random import Random

import pytest
from markdown_it import MarkdownIt

from haulage import Refusal, talathen
from haulage.core.chat import NO_MENTION, as_messages
from haulage.talathen import orders
from haulage.talathen.campaign import from_record
from haulage.talathen.changes.lasting import in_force
from haulage.talathen.dispatch.account import dispatch_of
from haulage.talathen.dispatch.markdown import markdown_lines
from haulage.talathen.history import spans
from haulage.talathen.state import STAFF, STOCKPILE, purse
from tests.table.test_talathen_secrets import with_other_secrets
from tests.talathen import campaigns
from tests.talathen.campaigns import buying, card, dealt, next_round, played, smuggling
from tests.talathen.random_play import play_on

SEEDS, MOST_SEEDS = range(6), 60


def dispatches(game, words=""):
    return [dispatch_of(span, words) for span in spans(game.opening, game.steps())]


def test_a_round_reads_as_an_account_with_the_gravest_first():
    game = dealt("request 2 fuel: Raid", "request 1 credit: Bribe", "invest Fin = S", "pay Fin")
    played(game, "next", "send Kel to Naboo", "send Juno to Varn with 1 red", "send Rook to Scoria")
    played(game, "run Kel = S", "run Juno = F", "despair Juno = wounded", "reroll Juno = victory")
    played(game, "run Rook = F", "despair Rook = captured", "next", "buy fuel from production")
    played(game, "donate 1 from Bo", "next", "meet 1", "meet 2", "use 2", "next")
    assert "\n".join(
        markdown_lines(dispatches(game, "Well flown.\n\nRook will be missed.")[0])
    ) == (
        """## Talathen logistics, round 1: Rook is captured

**Highlights**

- Rook was captured on the run to Scoria, and the Empire seized Whale.
- Juno snatched a victory from a failed run, and reached Varn after all.
- Red lost a fighter covering Juno's run to Varn.
- Fin raised income to 9, for 7 credits.
- Kel got through to Naboo.
- The chief of staff spent 1 credit on “Bribe”.

**The books**

- Treasury: 12
- Income: 8 → 9
- Manufacturing: 3
- Fighters: 5 → 4
- The treasury took in 9 credits and paid out 9.
- In Imperial hands: Rook and the ship Whale.

**Who is owed what**

- “Raid” fell short, and lacks Fuel.
- “Bribe” got all that it asked for: 1 credit.
- The chief of staff holds Fuel.
- Bo has 1 clout.

**From the GM**

Well flown.

Rook will be missed."""
    )


def test_a_loan_is_owed_until_it_is_defaulted_on():
    terms = {"kind": "contract", "term": 1, "otherwise": {"income": -1}}
    debts = [card("Loan", asks={"credits": 9}, **terms), card("Tithe", **terms)]
    game = campaigns.campaign(pack={"cards": [*campaigns.CARDS, *debts]})
    played(game, campaigns.DEAL, "sign loan: need", "sign tithe: need")
    first, second, _ = dispatches(next_round(played(next_round(game), "deal")))
    assert first.owed[:2] == (
        "Loan asks for 9 credits by the end of round 2. Otherwise: −1 income for good.",
        "Tithe falls due at the end of round 2: −1 income for good.",
    )
    assert second.highlights == (
        "The command defaulted on Loan. The penalty: −1 income for good.",
        "Tithe fell due: −1 income for good.",
    )
    assert second.headline == "Talathen logistics, round 2: Default on Loan"


def test_a_request_falls_short_only_after_a_hand_over_and_is_met_only_once():
    game = buying("request 1 credit: Bribe", "next", "meet 1", "next", "request fuel: Late")
    first, second = dispatches(next_round(game))
    assert first.owed[:2] == (
        "“Bribe” got all that it asked for: 1 credit.",
        "“Late” is waiting for Fuel.",
    )
    assert "Bribe" not in str(second)
    assert second.headline == "Talathen logistics, round 2 so far: All quiet"


def test_only_the_eight_gravest_things_are_told():
    turns = [f"adjust captured of Mara to {now}: {now}" for now in ("yes", "no") * 4]
    [dispatch] = dispatches(smuggling("send Kel to Naboo", "run Kel = S", *turns))
    assert dispatch.highlights == ("Mara was captured: “yes”.", "Mara was freed: “no”.") * 4


def test_users_words_stay_text_in_a_chat_and_call_on_nobody():
    words = ["# @everyone *a* <@1>", "> [b](c)", "1. `d`", "---", "    e"]
    game = dealt("adjust name of Kel to _K_ @here: x", "adjust captured of k-here to yes: **")
    text = "\n".join(markdown_lines(dispatches(game, "\n".join(words))[0]))
    assert "@" not in text.replace(NO_MENTION, "")
    inline = [each.children for each in MarkdownIt().parse(text) if each.type == "inline"]
    shown = [each[0].content.replace(NO_MENTION, "@") for each in inline if len(each) == 1]
    assert shown[-5:] == [line.strip() for line in words]
    assert shown[1] == "_K_ @here was captured: “**”."


def meddling(game, chance):
    """An order that random play seldom or never gives. It may well be refused."""
    view, cards = game.view(), game.pack.card
    lasting = [key for key, each in cards.items() if each.kind == "contract"]
    goods, other = chance.sample(list(view.resources), 2)
    needs = chance.choice([goods, f"2 {goods}, {other}", "1 credit"])
    request = chance.choice([each.number for each in view.requests] or [1])
    if due := [each.card.key for each in view.contracts if each.can_fulfil]:
        return f"fulfil {due[0]}"
    if view.can_be_sent:
        return f"send {chance.choice(view.can_be_sent)} to {chance.choice(list(game.pack.world))}"
    if view.phase == "staff" and view.requests:
        return f"meet {request}"
    return chance.choice(
        [
            f"request {needs}: Operation {len(game.moves)}",
            f"{chance.choice(['use', 'use', 'drop'])} {request}",
            f"sign {chance.choice([*lasting, 'loan-shark', 'rush-order'])}: a treaty",
            f"adjust stockpile of {goods} by 2: loot",
            "adjust treasury by 6: a gift",
            f"adjust counter of Heat by {chance.choice([-1, 2])}: news",
            f"adjust card-name of {goods} to Stuff {chance.randrange(999)}: a whim",
            f"adjust round by {chance.choice([-1, 0, 0, 2])}: we miscounted",
        ]
    )


@cache
def campaign(seed):
    """Six rounds and a bit, with the GM's meddling and one undo."""
    chance, game, undone = Random(seed), talathen.new_campaign(seed), False
    while game.draw_round <= 6 or chance.random() < 0.9:
        with suppress(Refusal):
            play_on(game, chance)
            if chance.random() < 0.2:
                game.play(meddling(game, chance))
        if game.draw_round == 2 and not undone:
            game, undone = from_record(game.record() | {"moves": game.moves[:-5]}, seed + 1), True
    return game


@cache
def rounds(seed):
    """Each round's steps, told apart by the states alone, with its dispatch."""
    game = campaign(seed)
    steps = (list(own) for _, own in groupby(game.steps(), lambda step: step.before.draw_round))
    return list(zip(steps, dispatches(game), strict=False))


def counts(words):
    """`2 × Fuel, Food and 3 credits`, as numbers by name."""
    found = Counter()
    for part in re.split(", | and ", words):
        count, name = re.fullmatch(r"(?:(\d+) (?:× )?)?(.+)", part).groups()
        found["credits" if name == "credit" else name] += int(count or 1)
    return found


def by_name(state, items):
    return Counter({k if k == "credits" else state.pack.card[k].name: n for k, n in items.items()})


def names(state, held):
    return [state.pack.card[each.card].name for each in held]


def lists(words, expected):
    """Whether the words name just these, or the first six of them and how many more."""
    named, more = re.fullmatch(r"(.+?)(?: and (\d+) more)?", words).groups()
    if more:
        return counts(named) < expected
    return counts(named) == expected


def runs_ended(steps):
    """Each run that a roll or a choice ended: who, where, the last face's fate, and the step."""
    for step in steps:
        now = step.after
        for key, run in now.now.runs.items():
            was = step.before.now.runs.get(key)
            ended = was and run.stage.settled and not was.stage.settled
            if ended and not isinstance(step.order, orders.Adjustment):
                fate = now.pack.despair_face[run.despair[-1]].fate if run.despair else None
                yield now.characters[key], now.pack.world[run.world].name, fate, now


def ran(steps, name, world, fate, holds=lambda *_: True):
    return any(
        (who.name, where, how) == (name, world, fate) and holds(who, state)
        for who, where, how, state in runs_ended(steps)
    )


def roll_call(steps, words, verb, preposition, fate):
    said = re.split(", | and ", words.replace(f" {verb}", ""))
    ended = runs_ended(steps)
    return said == [f"{who.name} {preposition} {at}" for who, at, how, _ in ended if how == fate]


def seized(ship):
    return lambda who, state: (
        who.captured and ship in [s.name for s in state.ships.values() if s.held]
    )


def turned(steps, name, fate):
    def captured(state):
        return {each.name: each.captured for each in state.characters.values()}.get(name)

    now = fate == "captured"
    return any((captured(s.before), captured(s.after)) == (not now, now) for s in steps)


def fighters(state):
    return sum(each.fighters for each in state.squadrons.values())


def lost(steps, squadrons, count, name, world):
    losses = Counter()
    for order, was, now, _ in steps:
        run = was.now.runs[order.smuggler] if isinstance(order, orders.Reroll) else None
        at = run and (was.characters[order.smuggler].name, was.pack.world[run.world].name)
        if (at or (None, None)) == (name, world):
            for key in was.squadrons.keys() & now.squadrons.keys():
                fewer = was.squadrons[key].fighters - now.squadrons[key].fighters
                losses += Counter({was.squadrons[key].name: max(fewer, 0)})
    return (set(counts(squadrons)), int(count or 1)) == (set(losses), losses.total())


def spell(state, name, words):
    """Whether the words give the time for which a card that has just come into play acts."""
    [card] = [each for each in state.pack.cards if each.name == name]
    through = f"Through round {state.round + (card.term or 0) - 1}"
    return words == (card.lasts and {None: "For good", 1: "For the round"}.get(card.term, through))


def turned_up(steps, name, where, time):
    for _, was, now, _ in steps:
        for key, at, _ in Counter(now.now.events) - Counter(was.now.events):
            place = "the local supply" if at == "local" else now.pack.world[at].name
            if (now.pack.card[key].name, place) == (name, where) and spell(
                now, name, time or False
            ):
                return True
    return False


def rose(steps, name, resource, value, price):
    def level(state):
        made = by_name(state, in_force(state).manufacturing)
        return made[resource] if resource else in_force(state).income

    return any(
        (
            was.characters[order.officer].name,
            level(was) + 1,
            level(now),
            was.treasury - now.treasury,
        )
        == (name, int(value), int(value), int(price))
        for order, was, now, _ in steps
        if isinstance(order, orders.Pay)
    )


def purchases(steps):
    return [(s.before.pack.card[s.order.card], s) for s in steps if isinstance(s.order, orders.Buy)]


def bought(steps, buyer, name, world, price, time):
    dearest = max(c.cost for c, _ in purchases(steps) if c.kind != "contract")
    for each, (order, was, now, _) in purchases(steps):
        who = was.players[order.player].name if order.player else "The command"
        at = was.pack.world[order.market].name if order.market in was.pack.world else None
        if (who, each.name, at, each.cost) == (buyer, name, world, int(price)):
            notable = each.kind == "asset" or each.cost == dearest >= 3
            return notable and spell(now, name, time or False)
    return False


def settled(steps, name, paid):
    for order, was, _, _ in steps:
        if isinstance(order, orders.Fulfil) and was.pack.card[order.card].name == name:
            asks = was.pack.card[order.card].asks
            return counts(paid) == by_name(was, {**asks.cards, "credits": asks.credits})
    return False


def ran_out(steps, name, *, penalty):
    return any(
        (each.name, bool(each.otherwise)) == (name, penalty) and held.bought + each.term < now.round
        for _, was, now, _ in steps
        for held in Counter(was.contracts) - Counter(now.contracts)
        if (each := was.pack.card[held.card]).term
    )


def spent(steps, what, purpose):
    gone = Counter()
    for order, was, now, _ in steps:
        title = was.requests[order.request].title if isinstance(order, orders.Use) else None
        if getattr(order, "note", title) == purpose:
            gone += by_name(was, was.at(STAFF)) - by_name(now, now.at(STAFF))
    if "loads of supplies" in what:
        credits = gone.pop("credits", 0)
        gone = Counter({"loads of supplies": gone.total(), "credits": credits})
    return counts(what) == gone


def request(steps, title):
    """A request as it last stood, with that state, and whether it stands at the end."""
    states = [steps[0].before, *(step.after for step in steps)]
    seen = [(r, state) for state in states for r in state.requests.values() if r.title == title]
    return *seen[-1], seen[-1][1] is states[-1]


def met(steps, title, items):
    last, state, _ = request(steps, title)
    earlier = [r for r in steps[0].before.requests.values() if r.title == title and not r.missing]
    return not earlier and counts(items) == by_name(state, last.held) + by_name(state, last.spent)


def short(steps, title, how, lacks):
    last, state, stands = request(steps, title)
    handing = [s.after for s in steps if s.before.phase == "staff"][-1:]
    missed = any(
        s.phase == "end" and title in [r.title for r in s.requests.values()] for s in handing
    )
    due = ("fell short" if missed else "is waiting") if stands else "was dropped"
    has = by_name(state, last.held) + by_name(state, last.spent)
    return how == due and counts(lacks) + has == by_name(state, last.items)


def asks_for(end, name, items, round, otherwise):
    return any(
        (each.name, held.bought + each.term, bool(each.otherwise))
        == (name, int(round), bool(otherwise))
        and counts(items) == by_name(end, {**each.asks.cards, "credits": each.asks.credits})
        for held in end.contracts
        if (each := end.pack.card[held.card]).term
    )


def has(end, name, clout, credits):
    [(key, player)] = [(key, each) for key, each in end.players.items() if each.name == name]
    return (int(clout or 0), int(credits or 0)) == (player.clout, end.credits_at(purse(key)))


def turnover(steps, taken, paid):
    changes = [step.after.treasury - step.before.treasury for step in steps]
    return int(taken) - int(paid) == sum(changes) and int(taken) >= sum(max(n, 0) for n in changes)


def captives(end):
    people = [each.name for each in end.characters.values() if each.captured]
    return Counter(people + [f"the ship {each.name}" for each in end.ships.values() if each.held])


DOES = r"(?:\. (For good|For the round|Through round \d+): .+|: .+|\.)"
OF_THE_STEPS = {
    r"(.+) was captured on the run to (.+), and the Empire seized (.+)\.": (
        lambda s, name, world, ship: ran(s, name, world, "captured", seized(ship))
    ),
    r"(.+) was (captured|freed)(?:: “.+”)?\.": turned,
    r"(.+) snatched a victory from a failed run, and reached (.+) after all\.": (
        lambda s, name, world: ran(s, name, world, "victory")
    ),
    r"(.+) was wounded on the run to (.+), and is grounded through round (\d+)\.": (
        lambda s, name, at, n: ran(s, name, at, "wounded", lambda c, _: c.wounded_until == int(n))
    ),
    r"(.+) lost (?:a fighter|(\d+) fighters)(?: covering (.+)'s run to (.+))?\.": lost,
    r"(.+) turned up (?:at|in) ([^.:]+)" + DOES: turned_up,
    r"(.+) raised (?:income|(.+) production) to (\d+), for (\d+) credits?\.": rose,
    r"(.+) bought (.+?)(?: at (.+))? for (\d+) credits?" + DOES: bought,
    r"The command settled (.+) with ([^.]+)\.(?: In return: .+)?": settled,
    r"The command defaulted on (.+)\. The penalty: .+": lambda s, n: ran_out(s, n, penalty=True),
    r"(.+) lapsed unfulfilled\.": lambda s, name: ran_out(s, name, penalty=False),
    r"The command signed (?:a new contract|new contracts): (.+)\.": lambda s, words: lists(
        words, Counter({each.name for each, _ in purchases(s) if each.kind == "contract"})
    ),
    r"(.+ got through to .+)\.": lambda s, words: roll_call(s, words, "got through", "to", None),
    r"(.+ turned back from .+)\.": (
        lambda s, words: roll_call(s, words, "turned back", "from", "escaped")
    ),
    r"The chief of staff spent (.+) on “(.+)”\.": spent,
    r"The treasury took in (\d+) credits? and paid out (\d+)\.": turnover,
    r"“(.+)” got all that it asked for: (.+)\.": met,
    r"“(.+)” (fell short|is waiting|was dropped),? (?:and lacks|for|still short of) (.+)\.": short,
}
OF_THE_END = {
    r"In the stockpile: (.+)\.": lambda e, words: lists(words, by_name(e, e.cards_at(STOCKPILE))),
    r"In force: (.+)\.": lambda e, words: lists(words, Counter(names(e, e.assets))),
    r"Running contracts: (.+)\.": lambda e, words: lists(words, Counter(names(e, e.contracts))),
    r"In Imperial hands: (.+)\.": lambda e, words: lists(words, captives(e)),
    r"(.+) asks for (.+) by the end of round (\d+)\.( Otherwise: .+)?": asks_for,
    r"The chief of staff holds (.+)\.": lambda e, words: counts(words) == by_name(e, e.at(STAFF)),
    r"(.+) has (?:(\d+) clout)?(?: and )?(?:(\d+) credits? saved)?\.": has,
}


def checked_form(text, steps):
    """The form of a sentence, once the sentence has been found true."""
    for forms, facts in ((OF_THE_STEPS, steps), (OF_THE_END, steps[-1].after)):
        for form, holds in forms.items():
            if found := re.fullmatch(form, text):
                assert holds(facts, *found.groups()), text
                return form
    pytest.fail(f"Nothing checks this: {text}")


@pytest.mark.slow
def test_every_sentence_is_true():
    """It plays on until each form has come up, since a change to the pack changes the luck."""
    unheard = {*OF_THE_STEPS, *OF_THE_END}
    for seed in range(MOST_SEEDS):
        for steps, dispatch in rounds(seed) if unheard or seed in SEEDS else ():
            texts = (*dispatch.highlights, *dispatch.notes, *dispatch.owed)
            unheard -= {checked_form(text, steps) for text in texts}
    assert not unheard


@pytest.mark.slow
def test_the_figures_are_the_states_and_nothing_that_is_owed_or_grave_is_left_out():
    for steps, dispatch in (each for seed in SEEDS for each in rounds(seed)):
        ends = start, end = in_force(steps[0].before), in_force(steps[-1].after)
        expected = {
            "Treasury": [each.treasury for each in ends],
            "Income": [each.income for each in ends],
            "Manufacturing": [sum(each.manufacturing.values()) for each in ends],
            "Fighters": [fighters(each) for each in ends],
        }
        if any(heat := [each.counters.get("Heat", 0) for each in ends]):
            expected["Heat"] = heat
        assert {name: values for name, *values in dispatch.figures} == expected
        last = end if end.draw_round == start.draw_round else steps[-1].before
        assert dispatch.round == last.round
        assert ("so far" in dispatch.headline) == (last.phase != "end")
        debts = [each.title for each in end.requests.values() if each.missing]
        debts += names(end, [each for each in end.contracts if end.pack.card[each.card].otherwise])
        debts += [each.name for each in end.players.values() if each.clout]
        assert all(each in str(dispatch.owed) for each in debts)
        for who, _, fate, _ in runs_ended(steps):
            assert fate != "captured" or f"{who.name} was captured" in " ".join(dispatch.highlights)
        assert len(as_messages(markdown_lines(dispatch))) == 1


@pytest.mark.parametrize("seed", range(3))
def test_what_is_hidden_changes_no_dispatch(seed):
    chance, game = Random(seed), talathen.new_campaign(seed)
    while game.round < 3:
        with suppress(Refusal):  # Random play makes no choice for a card.
            play_on(game, chance)
    moves, _ = with_other_secrets(game, chance)
    twin = from_record(game.record() | {"moves": moves})
    assert twin.log(talathen.GM) != game.log(talathen.GM)
    assert dispatches(twin) == dispatches(game)
