"""Why an action goes unused. A cause is tested by the exact returns, with and without it."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from haulage.bots.talathen.objective import worth
from haulage.bots.talathen.options import skill
from haulage.core.words import counted, listed, percent
from haulage.dice.pool import Pool
from haulage.lab.report import Remedy
from haulage.lab.talathen.findings import spending, worths
from haulage.lab.talathen.findings.evidence import USUAL_ROUNDS, Evidence, Officer
from haulage.lab.talathen.findings.remedies import incomes, new_numbers, together
from haulage.lab.talathen.findings.unused import Cause
from haulage.lab.talathen.measures import BUILDING
from haulage.talathen.gain import floored
from haulage.talathen.phases.commanders import TITLES, base_price
from haulage.talathen.pools import against
from haulage.talathen.rules import Rules, Rulings
from haulage.talathen.state import Action, Phase

AUTHORS = Rules()
SOUND_POOL = Pool.parse("ygg")
TRIFLE = 0.25  # credits. An action that returns less is taken only for want of another.
MANUFACTURING = (Action.IMPROVE, Action.OVERTIME)
PRICE_NUMBERS = {
    Action.INVEST: ("investment_price", "investment_fee", "lowest_price"),
    Action.IMPROVE: ("manufacturing_price", "lowest_price"),
    Action.FINANCE: ("financing_fee",),
}


class Choice(NamedTuple):
    """An action's expected return for an officer in a round, beside their best other action's."""

    officer: Officer
    round: int
    returns: float
    rival: Action | None  # if any other returns something
    rival_returns: float

    @property
    def lead(self) -> float:
        return self.returns - self.rival_returns


def cause_of(evidence: Evidence, action: Action) -> Cause:
    if action in MANUFACTURING and not evidence.pack.resources:
        return Cause("the pack has no basic resources to manufacture", certain=True)
    for test in (_no_bargains, _too_few_rounds, _poor_roll, _fee, _price):
        if cause := test(evidence, action):
            return cause
    return _better_action(evidence, action)


def _no_bargains(evidence: Evidence, action: Action) -> Cause | None:
    """The cause, if what the action leads to is no better than what a credit buys anyway."""
    unstated, pack = worths.none_stated(evidence), evidence.pack
    if action is Action.SUPPORT and unstated:
        chosen = any(_is_chosen(each, action) for each in worths.with_worths_stated(evidence))
        return worths.cause(evidence) if chosen else None
    values = [evidence.valuation(round).values for round in evidence.sample_rounds]
    if action not in MANUFACTURING or any(any(each.margins.values()) for each in values):
        return None
    if unstated:
        return worths.cause(evidence)
    rate, start = max(each.rate for each in values), evidence.opening
    best = [key for key, card in pack.resources.items() if worth(card) >= rate * card.cost > 0]
    made = sum(start.manufacturing[key] * pack.card[key].cost for key in best)
    if made > start.income:
        words = f"the resources that are made already cost {made} a round, more than the income"
        return Cause(words, incomes(made + 2, 2 * made), (spending.TIGHT,))
    words = "no resource is worth more for its cost than the other goods that a credit can buy"
    if all(card.worth is None for card in evidence.written.resources.values()):
        words = "no resource states a worth, so the lab counts each at its cost"
    options = [
        new_numbers(
            pack,
            "worth",
            {key: times * max(card.cost, 1) for key, card in pack.resources.items()},
            f"a worth of {times} times the cost for each resource",
        )
        for times in (ceil(rate) + 1, ceil(rate) + 4)
    ]
    return Cause(words, options, (spending.TIGHT,))


def _too_few_rounds(evidence: Evidence, action: Action) -> Cause | None:
    objective = evidence.objective
    if action not in BUILDING or (rounds := len(objective.rounds)) >= USUAL_ROUNDS:
        return None
    longer = evidence.at_full_length
    if rounds > 1 and max(each.lead for each in _choices(longer, action, objective.first)) <= 0:
        return None
    return _too_late(evidence)


def _too_late(evidence: Evidence) -> Cause:
    rounds = len(evidence.objective.rounds)
    words = f"with {counted(rounds, 'round')} to play, a rise has too little time to pay off"
    return Cause(words, certain=rounds == 1)


def _poor_roll(evidence: Evidence, action: Action) -> Cause | None:
    """The cause, if the action would be chosen at the usual difficulty or with sound dice."""
    if action not in BUILDING and _is_chosen(evidence, action):
        return None
    pack, usual = evidence.pack, Rulings().mental_difficulty
    difficulty = pack.rulings.mental_difficulty
    eased = evidence.supposing(rulings=pack.rulings.model_copy(update={"mental_difficulty": usual}))
    if action is Action.SUPPORT:
        difficulty, usual = pack.rules.support_difficulty, AUTHORS.support_difficulty
        eased = evidence.supposing(
            rules=pack.rules.model_copy(update={"support_difficulty": usual})
        )
    if difficulty > usual and _is_chosen(eased, action):
        words = f"the roll is too hard, at a difficulty of {difficulty}"
        return Cause(words, _easier(action, usual, 0))
    officers = evidence.officers(action)
    weak = all(skill(officer.mental) < skill(SOUND_POOL) for officer in officers)
    if weak and _is_chosen(evidence, action, SOUND_POOL):
        dice = listed(f"{officer.name} ({officer.mental})" for officer in officers)
        words = f"the mental dice of {dice} are too weak, where {SOUND_POOL} would do"
        return Cause(words, _better_dice(evidence, action))
    return None


def _fee(evidence: Evidence, action: Action) -> Cause | None:
    fee = evidence.opening.pack.rules.financing_fee
    if action is not Action.FINANCE:
        return None
    if all(evidence.median(round).treasury < fee for round in evidence.sample_rounds):
        words = f"the treasury seldom holds its fee of {fee} when the officers act"
        return Cause(words, _cheaper(evidence, action))
    if (net := max(choice.returns for choice in _choices(evidence, action))) > 0:
        return None
    words = f"its fee is {fee}, and the best officer's roll raises {net + fee:.1f} on average"
    return Cause(words, _cheaper(evidence, action))


def _price(evidence: Evidence, action: Action) -> Cause | None:
    """The cause, if the usual price of a rise cannot be paid, or is not earned back."""
    if action not in BUILDING:
        return None
    price, gain = max(_rises(evidence, action), key=lambda rise: rise[1] - rise[0])
    treasury = max(evidence.median(n).treasury for n in evidence.sample_rounds)
    harsh = _harsher(evidence, action)
    if evidence.under_way and not harsh and price >= gain:  # Every campaign outgrows its rises.
        return _too_late(evidence)
    options = _cheaper(evidence, action)
    costs = f"a rise costs the best officer about {price:,.0f}"
    if action is Action.INVEST and not harsh:
        costs = f"at an income of {evidence.opening.income}, {costs}"
    if price > treasury and (price < gain or price > 2 * treasury):
        words = f"{costs}, and the treasury usually holds no more than {treasury:,}"
        if action is Action.IMPROVE and not harsh:  # More income would make investment dearer too.
            options = incomes(evidence.start.income + ceil(price)) + options
        return Cause(words, options, () if harsh else (spending.TIGHT,))
    if price >= gain:
        earns = f"only about {gain:,.0f}" if round(gain) < round(price) else "no more than that"
        words = f"{costs}, and earns {earns} in the rounds left"
        from_income = action is Action.INVEST and not harsh
        return Cause(words, options, spending.GENEROUS if from_income else ())
    return None


def _better_action(evidence: Evidence, action: Action) -> Cause:
    best = max(_choices(evidence, action), key=lambda choice: (choice.returns > 0, choice.lead))
    late = evidence.short or (evidence.under_way and action in BUILDING)
    options = () if late else _cheaper(evidence, action)
    if best.returns <= 0:
        words = "it is expected to return nothing"
    elif best.rival and best.lead < 0:
        # As a share, since a sum of credits is far too large when they have little left to buy.
        share = percent(Fraction(best.returns / best.rival_returns))
        words = (
            f"even where it comes closest, in round {best.round}, {best.officer.name} can expect "
            f"{share} as much from it as from {TITLES[best.rival]}"
        )
    elif action in BUILDING:
        words = "only a lucky roll gives a price that is worth paying"
    else:
        words = "the lab found no single cause for that"
    return Cause(words, options, () if action is Action.FINANCE else (spending.TIGHT,))


def _choices(
    evidence: Evidence, action: Action, *rounds: int, dice: Pool | None = None
) -> Iterator[Choice]:
    """The choice that each officer has in these rounds, or else throughout."""
    for round in rounds or evidence.sample_rounds:
        brief = evidence.median(round)
        barred = {Action.FINANCE} if brief.treasury < brief.pack.rules.financing_fee else set()
        for officer in evidence.officers(action):
            returns: dict[Action | None, float] = {None: 0}
            for each in officer.actions:
                if each is action or each not in barred:
                    returns[each] = evidence.exact_return(each, dice or officer.mental, round)
            own = returns.pop(action)
            rival = max(returns, key=returns.__getitem__)
            yield Choice(officer, round, own, rival, returns[rival])


def _is_chosen(evidence: Evidence, action: Action, dice: Pool | None = None) -> bool:
    choices = _choices(evidence, action, dice=dice)
    return any(choice.lead > 0 and choice.returns > TRIFLE for choice in choices)


def _rises(evidence: Evidence, action: Action) -> Iterator[tuple[float, float]]:
    """The mean price of each rise on offer in the first round, and what it earns, in credits."""
    start, values = evidence.opening, evidence.valuation(evidence.start.round).values
    rules, gains = start.pack.rules, [(start.income, values.investment)]
    if action is Action.IMPROVE:
        gains = [(start.manufacturing[key], m * values.later) for key, m in values.margins.items()]
    best = max((officer.mental for officer in evidence.officers(action)), key=skill)
    discounts = values.odds.mental(best + against(start.pack, action)).discount
    for value, gain in gains:
        base = base_price(rules, action, value)
        price = sum(p * floored(base - discount, rules.lowest_price) for discount, p in discounts)
        yield price, gain / values.credit


def _harsher(evidence: Evidence, action: Action) -> list[str]:
    """The numbers in an action's price that are higher than the author's."""
    rules, numbers = evidence.pack.rules, PRICE_NUMBERS.get(action, ())
    return [name for name in numbers if getattr(rules, name) > getattr(AUTHORS, name)]


def _cheaper(evidence: Evidence, action: Action) -> list[Remedy]:
    """Remedies that make an action return more, starting with the author's own price."""
    rules = evidence.pack.rules
    back = tuple(f"rules.{name}={getattr(AUTHORS, name)}" for name in _harsher(evidence, action))
    options = [Remedy(f"the author's price for {TITLES[action]}", back)] if back else []
    floor = tuple(each for each in back if "lowest_price" in each)
    if action is Action.INVEST:
        for fee in dict.fromkeys([len(evidence.objective.rounds) // 2, 1]):
            flat = ("rules.investment_price=0", f"rules.investment_fee={fee}", *floor)
            options.append(Remedy(f"a price of {fee} for investment, at any income", flat))
    elif action is Action.IMPROVE:
        for price in (each for each in (2, 1, 0) if each < rules.manufacturing_price):
            words = f"a multiplier of {price} in the price of raising manufacturing"
            options.append(Remedy(words, (f"rules.manufacturing_price={price}", *floor)))
    elif action is Action.FINANCE and rules.financing_fee:
        options.append(Remedy("financing without a fee", ("rules.financing_fee=0",)))
    elif action is Action.SUPPORT:
        options += _easier(action, *(each for each in (1, 0) if each < rules.support_difficulty))
    if action in (Action.SUPPORT, Action.OVERTIME):  # which compete with financing
        fee, [easiest] = rules.financing_fee + 3, _easier(action, 0)
        dearer = Remedy(f"a fee of {fee} for financing", (f"rules.financing_fee={fee}",))
        options += [dearer] if action is Action.OVERTIME else []
        options.append(together(dearer, easiest))
    return options or _easier(action, 0)


def _better_dice(evidence: Evidence, action: Action) -> list[Remedy]:
    """Remedies for weak dice. Those of a campaign under way are not among its settings."""
    [easiest], name = _easier(action, 0), evidence.officers(action)[0].name
    options = [easiest, *(together(easiest, each) for each in _cheaper(evidence, action)[:1])]
    if not evidence.under_way and evidence.start.phase is Phase.REPLENISH:
        setting = f"start.characters.{name}.mental={SOUND_POOL}"
        options.insert(0, Remedy(f"mental dice of {SOUND_POOL} for {name}", (setting,)))
    return options


def _easier(action: Action, *difficulties: int) -> list[Remedy]:
    rolls, dial = "mental rolls", "rulings.mental_difficulty"
    if action is Action.SUPPORT:
        rolls, dial = "support", "rules.support_difficulty"
    return [Remedy(f"a difficulty of {n} for {rolls}", (f"{dial}={n}",)) for n in difficulties]
