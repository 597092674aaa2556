"""What a roll shows, how it cancels (T1), and how it is written."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from haulage.core.words import counted, listed
from haulage.dice.counts import NUMBERS
from haulage.dice.faces import BLANK, DESPAIR, FACES, TRIUMPH, Die

NET = "net"
MOST_IN_WORDS = 9

NOUNS = {
    "S": ("success", "successes"),
    "F": ("failure", "failures"),
    "A": ("advantage", "advantages"),
    "T": ("threat", "threats"),
    TRIUMPH: ("triumph", "triumphs"),
    DESPAIR: ("despair", "despairs"),
}
ON_FACE = {
    face: (face,) if face in (TRIUMPH, DESPAIR) else tuple(face.strip(BLANK))
    for faces in FACES.values()
    for face in faces
}

Face = tuple[Die, str]


@dataclass(frozen=True, slots=True)
class Roll:
    """Symbols as they fell, before cancelling. `str(roll)` is its notation."""

    symbols: tuple[str, ...]
    faces: tuple[Face, ...] = ()  # none if the symbols were typed in from real dice
    net: bool = False  # typed in after cancelling, so `symbols` are the fewest that give it
    added: tuple[str, ...] = ()  # those of the symbols that were fixed, and on no die

    @property
    def triumphs(self) -> int:
        return self.symbols.count(TRIUMPH)

    @property
    def despairs(self) -> int:
        return self.symbols.count(DESPAIR)

    @property
    def successes(self) -> int:
        """Net successes, negative for failures. A triumph counts as one, a despair against."""
        count = self.symbols.count
        return count("S") + count(TRIUMPH) - count("F") - count(DESPAIR)

    @property
    def advantages(self) -> int:
        """Net advantages, negative for threats."""
        return self.symbols.count("A") - self.symbols.count("T")

    @property
    def passed(self) -> bool:
        return self.successes > 0

    @property
    def words(self) -> str:
        """The net result, such as `2 successes and 1 threat`."""
        words = listed(symbol_words(*item) for item in net_symbols(self).items())
        # Read as symbols that fell, a triumph's success or a despair's failure would count twice.
        return words if self.triumphs == self.despairs else f"{words} after cancelling"

    def plus(self, fixed: tuple[str, ...]) -> "Roll":
        return replace(self, symbols=self.symbols + fixed, added=fixed) if fixed else self

    def __str__(self) -> str:
        if self.net:
            left = Counter(net_symbols(self))
            return f"{NET} {' '.join(left.elements()) or BLANK}"
        faces = [f"{die}:{face}" for die, face in self.faces]
        return " ".join([*faces, *self.added] if faces else self.symbols) or BLANK


def net_symbols(roll: Roll) -> dict[str, int]:
    """What is left after cancelling."""
    successes, advantages = roll.successes, roll.advantages
    counts = {
        TRIUMPH: roll.triumphs,
        "S": successes,
        "A": advantages,
        DESPAIR: roll.despairs,
        "F": -successes,
        "T": -advantages,
    }
    return {symbol: count for symbol, count in counts.items() if count > 0}


def symbol_words(symbol: str, count: int) -> str:
    return counted(count, *NOUNS[symbol])


def symbol_prose(symbol: str, count: int) -> str:
    """Symbols counted in words, for beside a number: `a threat`, `two successes`."""
    if not 0 < count <= MOST_IN_WORDS:
        return symbol_words(symbol, count)
    number = NUMBERS[count] if count > 1 else "an" if symbol == "A" else "a"
    return f"{number} {NOUNS[symbol][count > 1]}"


def tally_words(symbols: Iterable[str]) -> str:
    """Symbols as they are, with nothing cancelled."""
    return listed(symbol_words(*item) for item in Counter(symbols).items())


def showing(faces: Iterable[Face]) -> Roll:
    shown = tuple(faces)
    return Roll(tuple([symbol for _, face in shown for symbol in ON_FACE[face]]), shown)
