"""Going back to before a step, which undoes all later ones."""

from collections import Counter
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.words import counted
from haulage.table.talathen.binder import Binder, Undo
from haulage.talathen import Campaign
from haulage.talathen.completion import draw_name
from haulage.talathen.history import Step, revelation


class WayBack(NamedTuple):
    played: int  # how many moves would stand
    undone: list[Step]

    @classmethod
    def to(cls, campaign: Campaign, played: int) -> "WayBack":
        if not 0 <= played < len(campaign.moves):
            raise Refusal("There is no such step to take back.")
        return cls(played, list(campaign.steps())[played:])

    @property
    def first(self) -> str:
        return next(iter(self.undone[0].told), "a step of the GM's")

    @property
    def seen(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(revelation, self.undone))))

    @property
    def draws(self) -> list[str]:
        return [name for step in self.undone if (name := draw_name(step.before, step.order))]

    def noted_in(self, binder: Binder, *, anew: bool) -> Binder:
        """`anew` asks for new results of the rolls and deals that are undone."""
        text = f"The GM went back {counted(len(self.undone), 'step')}, to before: “{self.first}”"
        if self.draws:
            luck = "will be new, at the GM's wish" if anew else "will come out the same"
            text += f" The table's rolls and deals, if made again, {luck}."
        undo = Undo(played=self.played, round=self.undone[0].before.round, text=text)
        earlier = (
            each if each.played <= self.played else undo.model_copy(update={"text": each.text})
            for each in binder.undos
        )
        attempts = Counter(binder.attempts) + Counter(self.draws if anew else [])
        return binder.model_copy(update={"undos": (*earlier, undo), "attempts": dict(attempts)})
