"""A pool of dice, and the ways in which people type one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from haulage.core.refusal import Refusal
from haulage.core.words import quoted, suggestion
from haulage.dice.counts import COUNT_FOR, count_of
from haulage.dice.faces import Die

MOST_DICE = 40
LONGEST_POOL = 1000

COLOURS = ("yellow", "green", "blue", "red", "purple", "black")
WORDS = {die.word: die for die in Die} | dict(zip(COLOURS, Die, strict=True))
WORDS |= {f"{word}s": die for word, die in WORDS.items() if not word.endswith("y")}
WORDS |= {"blk": Die.SETBACK}
READ_OUT = tuple(Die)
UPGRADES = {Die.ABILITY: Die.PROFICIENCY, Die.DIFFICULTY: Die.CHALLENGE}

ADVICE = (
    'Write a pool like "yygpp", "2y 1g 2p" or "2 proficiency 1 ability 2 difficulty". '
    f"The dice are {', '.join(f'{die} {die.word}' for die in Die)}."
)
TRAILING_COUNT = re.compile(r"[a-z][0-9]+(?![a-z0-9])")
NUMBERED_DIE = re.compile(r"(?<![a-z0-9])[0-9]*d[0-9]+\b")
COUNT = "|".join([r"[0-9]+", *(rf"{word}\b" for word in COUNT_FOR)])
GROUP = re.compile(
    rf"(?:(?P<count>{COUNT})\s*)?(?P<dice>[a-z]+)(?:\s+(?:dice|die)\b)?(?:[\s,+&]|and\b|\.$)*"
)


@dataclass(frozen=True, slots=True)
class Pool:
    """The dice of one roll. `str(pool)` is its notation."""

    dice: tuple[Die, ...] = ()

    @classmethod
    def of(cls, dice: Iterable[Die]) -> "Pool":
        return cls(tuple(sorted(dice, key=READ_OUT.index)))

    @classmethod
    def parse(cls, text: str) -> "Pool":
        if len(text) > LONGEST_POOL:
            raise Refusal(f"A pool has at most {MOST_DICE} dice, in {LONGEST_POOL} characters.")
        groups = list(_groups(text.strip().lower()))
        size = sum(count for count, _ in groups)
        if not size:
            raise Refusal(f"The pool is empty. {ADVICE}")
        if size > MOST_DICE:
            raise Refusal(f"A pool has at most {MOST_DICE} dice, and {quoted(text)} has more.")
        return cls.of(die for count, die in groups for _ in range(count))

    @property
    def words(self) -> str:
        """The pool in words: `2 proficiency, 1 ability, 2 difficulty`."""
        return ", ".join(f"{self.dice.count(die)} {die.word}" for die in dict.fromkeys(self.dice))

    def __str__(self) -> str:
        return "".join(self.dice)

    def __add__(self, other: "Pool") -> "Pool":
        return _joined(self.dice, other.dice) if other.dice else self


NO_DICE = Pool()


@lru_cache(maxsize=1024)
def _joined(dice: tuple[Die, ...], more: tuple[Die, ...]) -> Pool:
    return Pool.of(dice + more)


def as_pool(pool: Pool | str) -> Pool:
    return pool if isinstance(pool, Pool) else Pool.parse(pool)


def dice_words(pool: Pool) -> str:
    """Dice as a sentence names them: `1 ability, 2 boost dice`."""
    return f"{pool.words or 'no'} {'die' if len(pool.dice) == 1 else 'dice'}"


@lru_cache(maxsize=256)
def several(die: Die, count: int) -> Pool:
    return Pool((die,) * count)


def without(pool: Pool, die: Die) -> Pool:
    if die not in pool.dice:
        raise Refusal(f"There is no {die.word} die left to remove.", "T3")
    index = pool.dice.index(die)
    return Pool(pool.dice[:index] + pool.dice[index + 1 :])


def upgraded(pool: Pool, lesser: Die) -> Pool:
    """Turn one lesser die into the greater; with none to turn, add the lesser (T2)."""
    if lesser not in UPGRADES:
        raise Refusal("Only ability (g) and difficulty (p) dice can be upgraded.", "T2")
    if lesser in pool.dice:
        return without(pool, lesser) + several(UPGRADES[lesser], 1)
    return pool + several(lesser, 1)


def _groups(text: str) -> Iterator[tuple[int, Die]]:
    if numbered := NUMBERED_DIE.search(text):
        raise Refusal(f"{quoted(numbered[0])} has numbers, and these dice have symbols. {ADVICE}")
    if trailing := TRAILING_COUNT.search(text):
        raise Refusal(f"{quoted(trailing[0])} is not understood: a count goes first. {ADVICE}")
    position = 0
    while position < len(text):
        group = GROUP.match(text, position)
        if not group:
            raise Refusal(f"{quoted(text[position:])} is not understood in this pool. {ADVICE}")
        dice = _dice(group["dice"])
        if group["count"] and len(dice) > 1:
            raise Refusal(
                f"In {quoted(group[0].strip())} it is unclear which dice the number counts. "
                'Give each kind its own, as in "2y 1g".'
            )
        yield from ((count_of(group["count"]), die) for die in dice)
        position = group.end()


def _dice(word: str) -> list[Die]:
    if word in WORDS:
        return [WORDS[word]]
    letters = word.replace("blk", Die.SETBACK)
    if not (wrong := [letter for letter in letters if letter not in READ_OUT]):
        return [Die(letter) for letter in letters]
    # Where most letters are dice, it is a run of letters with a slip, and not some other word.
    slip = f"{quoted(wrong[0])} in " if 2 * len(wrong) <= len(letters) else ""
    raise Refusal(f"{slip}{quoted(word)} is not a die.{suggestion(word, WORDS)} {ADVICE}")
