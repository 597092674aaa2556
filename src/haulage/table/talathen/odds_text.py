"""The odds, as the board words them."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from haulage.core.words import counted, percent, signed
from haulage.dice.pool import Pool
from haulage.dice.symbols import Roll
from haulage.table.web.rendering import only
from haulage.talathen import View, odds
from haulage.talathen.despair_die import NumberedDie, numbered_die
from haulage.talathen.odds import RunOdds, Spread
from haulage.talathen.state import Action, Stage
from haulage.talathen.view import Voyage

USUAL = (10, 90)  # percentiles
SAFE = 0.99  # a chance of affording the price that needs no remark
NOUNS = {
    Action.INVEST: "Price",
    Action.IMPROVE: "Price",
    Action.FINANCE: "Net credits",
    Action.SUPPORT: "Extra dice",
    Action.OVERTIME: "Resources",
}


class Forecast(NamedTuple):
    noun: str
    spread: Spread
    notes: list[str]

    @property
    def usual(self) -> str:
        low, high = (signed(n).lstrip("+") for n in map(self.spread.percentile, USUAL))
        return low if low == high else f"{low} to {high}"

    @property
    def mean(self) -> str:
        return f"{float(self.spread.mean):.1f}".replace("-", "−")


@dataclass(frozen=True)
class SmugglerOdds:
    """The odds of smugglers' runs. Two are equal for as long as those stay the same."""

    view: View

    @classmethod
    def of(cls, view: View) -> Self:
        return cls(only(view, "rules round characters support edges despair"))

    def run(self, pool: Pool, escort: int, added: tuple[str, ...] = ()) -> RunOdds:
        return odds.run_odds(self.view, pool, escort, added)

    @property
    def despair_die(self) -> NumberedDie:
        return numbered_die([face.weight for face in self.view.despair.values()])

    def despair(self, run: Voyage) -> RunOdds | None:
        """The odds of a failed run's next despair die, if it can be rolled (T20)."""
        spare = run.free_rerolls + sum(run.escort.values()) - (run.stage is Stage.DESPAIRING)
        return odds.despair_odds(self.view, spare) if spare >= 0 else None


@dataclass(frozen=True)
class OfficerOdds:
    """The odds of officers' actions. Two are equal for as long as those stay the same."""

    view: View

    @classmethod
    def of(cls, view: View) -> Self:
        return cls(only(view, "rules rulings round treasury income resources manufacturing raised"))

    def action(self, action: Action, pool: Pool, added: tuple[str, ...] = ()) -> list[Forecast]:
        """One forecast, or for improving, one for each manufacturing value that a resource has."""
        if len(pool.dice) > odds.MOST_WEIGHED:
            return []
        improving = action is Action.IMPROVE
        forecasts = []
        for value in sorted(set(self.view.manufacturing.values())) if improving else [0]:
            spread = odds.action_odds(self.view, action, pool, value=value, added=added)
            noun = f"{value} → {value + 1}: price" if improving else NOUNS[action]
            forecasts.append(Forecast(noun, spread, self._notes(action, spread)))
        return forecasts

    def result(self, action: Action, roll: Roll) -> list[Forecast]:
        """What a known roll brings: the forecast of no dice, with its symbols fixed."""
        return self.action(action, Pool(), roll.symbols)

    def payback(self, price: int) -> int:
        return odds.payback_round(self.view, price)

    def _notes(self, action: Action, spread: Spread) -> list[str]:
        if action is Action.INVEST:
            early, median, late = (self.payback(spread.percentile(p)) for p in sorted((*USUAL, 50)))
            when = f"in round {early}"
            if early != late:
                when += f" to {late}, half the time by round {median}"
            afforded = spread.at_most(self.view.treasury)
            short = [f"{percent(afforded)} within {counted(self.view.treasury, 'credit')}"]
            return [f"Repaid {when}", *(short if afforded < SAFE else [])]
        if action is Action.IMPROVE or len(spread.ways) == 1:
            return []
        what = "a profit" if action is Action.FINANCE else "at least one"
        return [f"{percent(1 - spread.at_most(0))} for {what}"]
