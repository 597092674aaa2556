"""What each officer's action does, in a line that follows the rulings and the bent numbers."""

from haulage.core.words import counted
from haulage.talathen.rules import Rules
from haulage.talathen.state import Action
from haulage.talathen.view import View

NEW_INCOME = "the new income"


def action_words(view: View) -> dict[Action, str]:
    rulings, fee = view.rulings, view.rules.financing_fee
    half = f"half the roll's gain, rounded {'up' if rulings.round_up else 'down'}"
    gets = f"Pay {counted(fee, 'credit')}, and get" if fee else "Get"
    skill_die = "an ability die" if rulings.skill_die == "ability" else "a proficiency die"
    instead = "only" if rulings.plain_symbols else "also"
    income, manufacturing = _raised(view, "income"), _raised(view, "manufacturing")
    lasts = f"and raise their {manufacturing} by 1" if rulings.lasting_overtime else "this round"
    return {
        Action.INVEST: (
            f"Raise {income} by {view.rules.investment_yield} for good, "
            f"if you pay the price that you roll{_investment_start(view)}."
        ),
        Action.FINANCE: f"{gets} {half}, in credits.",
        Action.SUPPORT: (
            "Add a boost die to this round's runs for each net success. "
            f"A triumph {instead} adds {skill_die}."
        ),
        Action.IMPROVE: (
            f"Raise one resource's {manufacturing} by 1 for good, "
            "if you pay the price that you roll."
        ),
        Action.OVERTIME: f"Make 1 extra card each of as many resources as {half}, {lasts}.",
    }


def investment_price_words(rules: Rules, new_income: str = NEW_INCOME) -> str:
    """The price of investing before gain and loss (T11), as in `2 × the new income + 3`."""
    times, fee = rules.investment_price, rules.investment_fee
    if not times:
        return str(fee)
    return f"{times} × " * (times > 1) + new_income + f" + {fee}" * bool(fee)


def _investment_start(view: View) -> str:
    """Where the price of investing starts, unless that is the author's rule."""
    rules = view.rules
    if investment_price_words(rules) == NEW_INCOME:
        return ""
    # The price takes the rise at its face value, whatever a card then makes of it.
    new_income = str(view.income + rules.investment_yield) if "income" in view.sums else NEW_INCOME
    return f", which starts from {investment_price_words(rules, new_income)}"


def _raised(view: View, dial: str) -> str:
    """A rise goes to the number that a sum starts from, which a card may double or override."""
    return f"base {dial}" if dial in view.sums else dial
