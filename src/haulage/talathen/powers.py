"""Whose each order is. The GM may give any."""

from dataclasses import dataclass

from haulage.talathen import orders
from haulage.talathen.keys import GM
from haulage.talathen.setup import Post
from haulage.talathen.view import View


@dataclass(frozen=True)
class Powers:
    """What the viewer of a view may do."""

    view: View

    @property
    def gm(self) -> bool:
        return self.view.viewer == GM

    @property
    def director(self) -> str | None:
        """The player who assigns, buys and hands over. The captured do nothing (T21)."""
        for key, officer in self.view.officers.items():
            if Post.DIRECTOR in officer.posts and not self.view.characters[key].captured:
                return self.view.characters[key].player
        return None

    @property
    def directs(self) -> bool:
        return self.speaks_for(self.director)

    @property
    def sends(self) -> bool:
        return self.directs and bool(self.view.can_be_sent)

    @property
    def is_chief(self) -> bool:
        return self.speaks_for(self.view.chief)

    @property
    def commands_fighters(self) -> bool:
        return self.view.fighter_commander is not None and self.speaks_for(
            self.view.fighter_commander
        )

    def may_reroll(self, smuggler: str) -> bool:
        """Whether they may reroll now. A fighter commander must agree to the loss of a fighter."""
        run = self.view.runs.get(smuggler)
        if self.view.fighter_commander is None or (run and run.free_rerolls):
            return self.plays(smuggler)
        asked = run is not None and run.asked
        return self.commands_fighters and (asked or self.plays(smuggler))

    def speaks_for(self, player: str | None) -> bool:
        return self.gm or (player is not None and player == self.view.viewer)

    def plays(self, character: str) -> bool:
        known = self.view.characters.get(character)
        return self.speaks_for(known.player if known else None)

    def may_roll(self, smuggler: str) -> bool:
        """Whether they may roll now. That ends the assigning (T17), so others wait for it."""
        return self.plays(smuggler) and (self.directs or not self.view.can_be_sent)

    def objection(self, order: orders.Order) -> str | None:
        """Why this order is not the viewer's to give, if it is not."""
        if self.gm:
            return None
        if isinstance(order, orders.CommanderOrder):
            return self._for_character(order.officer)
        if isinstance(order, orders.Offer | orders.Refuse):
            return (
                None if self.commands_fighters else "That is for the fighter commander, or the GM."
            )
        if isinstance(order, orders.Reroll) and self.view.fighter_commander:
            return self._for_reroll(order.smuggler)
        if isinstance(
            order, orders.Smuggle | orders.Despair | orders.Reroll | orders.Accept | orders.Ask
        ):
            early = self.plays(order.smuggler) and not self.may_roll(order.smuggler)
            if early:
                return "Wait until the director has launched the runs."
            return self._for_character(order.smuggler)
        if (
            isinstance(order, orders.Donate | orders.Buy | orders.Hand | orders.Stock)
            and order.player
        ):
            name = self.view.players[order.player].name
            return None if self.speaks_for(order.player) else f"That is for {name} to decide."
        if isinstance(order, orders.DirectorOrder):
            return None if self.directs else "That is for the Director of Logistics, or the GM."
        if isinstance(order, orders.Spend | orders.Request | orders.Use | orders.Drop):
            return None if self.is_chief else "That is for the chief of staff, or the GM."
        return "That is for the GM."

    def _for_reroll(self, key: str) -> str | None:
        if self.may_reroll(key):
            return None
        if key in self.view.runs and self.view.runs[key].free_rerolls:
            return self._for_character(key)
        if self.commands_fighters:
            return f"{self.view.characters[key].name} has not asked for a fighter."
        return self._for_character(key) or f'The fighter commander must agree: "ask {key}".'

    def _for_character(self, key: str) -> str | None:
        return None if self.plays(key) else f"You do not play {self.view.characters[key].name}."
