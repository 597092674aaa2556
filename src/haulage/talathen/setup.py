"""A record's set-up: the crew and the books at the start of a round."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import cycle
from typing import Annotated, Self

from annotated_types import MaxLen
from pydantic import Field, model_validator

from haulage.core.faults import Fault
from haulage.core.schema import Count, Model, Positive, Switch, require_none
from haulage.talathen.cards import Amounts, ShipModel
from haulage.talathen.changes.change import Does
from haulage.talathen.changes.faults import TALENT, change_faults
from haulage.talathen.keys import NO_TWINS, Key, Named, clashes, key_of, strays
from haulage.talathen.rules import Dice

MOST_OF_A_KIND = 200
Few = MaxLen(MOST_OF_A_KIND)  # In an older Pydantic, a shared `Field` would share a default too.


class Post(StrEnum):
    DIRECTOR = "director"
    FINANCES = "finances"
    MANUFACTURING = "manufacturing"

    @property
    def label(self) -> str:
        return "Director of Logistics" if self is Post.DIRECTOR else f"Head of {self.title()}"


POST_WORDS = {
    key_of(f"{article} {word}"): post
    for post in Post
    for word in (post.value, post.label)
    for article in ("", "the")
}


def post_named(name: str, characters: Iterable[str] = ()) -> Post | None:
    """The post that a name means, unless it is the name or the first words of one of these keys."""
    key = key_of(name)
    if key not in POST_WORDS or any(f"{other}-".startswith(f"{key}-") for other in characters):
        return None
    return POST_WORDS[key]


class Player(Named):
    clout: Count = 0


class Character(Named):
    player: Key | None = None
    mental: Dice
    smuggling: Dice
    rich: Switch = False
    ship: Key | None = None  # their usual one
    wounded_until: Count = 0  # the last round whose runs they miss
    captured: Switch = False
    talents: Does = ()  # lasting changes, while they are at liberty

    @model_validator(mode="after")
    def _be_able_to_work(self) -> Self:
        require_none(change_faults(self.talents, TALENT, ("talents",)))
        return self

    def fit_in(self, round: int) -> bool:
        """Whether the character can fly in that round (T21)."""
        return not self.captured and self.wounded_until < round


class Ship(ShipModel):
    held: Switch = False


class Squadron(Named):
    fighters: Count
    free: Switch = True  # fighter command lets it escort


class Standing(Model):
    """The command's standing on a diplomatic world (T8)."""

    station: Switch = False
    rebels: Count = 0
    empire: Count = 0

    @property
    def supplies(self) -> bool:
        return self.station and self.rebels > self.empire


class Setup(Model):
    round: Positive = 1
    income: Count = 0
    treasury: Count = 0
    manufacturing: Annotated[dict[Key, Count], NO_TWINS] = Field(default_factory=dict)
    stockpile: Amounts = Field(default_factory=dict)
    players: Annotated[tuple[Player, ...], Few] = ()
    credits: Annotated[dict[Key, Count], NO_TWINS] = Field(default_factory=dict)  # players' own
    characters: Annotated[tuple[Character, ...], Few] = ()
    posts: dict[Post, Key] = Field(default_factory=dict)
    ships: Annotated[tuple[Ship, ...], Few] = ()
    squadrons: Annotated[tuple[Squadron, ...], Few] = ()
    diplomacy: Annotated[dict[Key, Standing], NO_TWINS] = Field(default_factory=dict)

    def played_by(self, names: Sequence[str]) -> "Setup":
        """The same crew with these players, who get all the characters, clout and credits.

        A player who is named keeps their own. The rest go in turn to the names that are new,
        or to all if none is.
        """
        players = [Player.read({"name": name}, f"players[{i}]") for i, name in enumerate(names)]
        keys, former = [player.key for player in players], [old.key for old in self.players]
        takers = cycle([key for key in keys if key not in former] or keys)
        heir = {old: old if old in keys else next(takers) for old in former}
        clout: Counter[str] = Counter()
        credits: Counter[str] = Counter()
        for old in self.players:
            clout[heir[old.key]] += old.clout
            credits[heir[old.key]] += self.credits.get(old.key, 0)
        crew = {
            "players": [player.written() | {"clout": clout[player.key]} for player in players],
            "characters": [
                c.written() | {"player": heir.get(c.player or "")} for c in self.characters
            ],
            "credits": {key: amount for key, amount in credits.items() if amount},
        }
        return Setup.read(self.written() | crew)

    @model_validator(mode="after")
    def _hold_together(self) -> Self:
        require_none(self._faults())
        return self

    def _faults(self) -> Iterator[Fault]:
        for place in ("players", "characters", "ships", "squadrons"):
            yield from clashes(place, (each.name for each in getattr(self, place)))
        players = [player.key for player in self.players]
        ships = [ship.key for ship in self.ships]
        yield from strays("credits", self.credits, players, "player")
        yield from strays(
            "posts", self.posts.values(), [c.key for c in self.characters], "character"
        )
        for index, character in enumerate(self.characters):
            place = f"characters[{index}]"
            yield from strays(place, filter(None, [character.player]), players, "player")
            yield from strays(place, filter(None, [character.ship]), ships, "ship")
