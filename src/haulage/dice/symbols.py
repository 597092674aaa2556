"""What a roll shows, how it cancels (T1), and how it is written."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed, quoted
from haulage.dice.faces import BLANK, DESPAIR, FACES, TRIUMPH, Die

MOST_SYMBOLS = 100
NET = "net"
SMALL_NUMBERS = ("a", "two", "three", "four", "five", "six", "seven", "eight", "nine")

NOUNS = {
    "S": ("success", "successes"),
    "F": ("failure", "failures"),
    "A": ("advantage", "advantages"),
    "T": ("threat", "threats"),
    TRIUMPH: ("triumph", "triumphs"),
    DESPAIR: ("despair", "despairs"),
}
SYMBOL_FOR = {word: symbol for symbol, nouns in NOUNS.items() for word in (*nouns, symbol.lower())}
BLANKS = (BLANK, "blank", "nothing")
GROUP = re.compile(r"(?:(?P<count>[0-9]{1,4})\s*)?(?P<word>[a-z]+|-(?![^\s,]))[\s,+]*")
ON_FACE = {
    face: (face,) if face in (TRIUMPH, DESPAIR) else tuple(face.strip(BLANK))
    for faces in FACES.values()
    for face in faces
}
FACE_FOR = {f"{die}:{face.lower()}": (die, face) for die in FACES for face in FACES[die]}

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
        counts = net_symbols(self)
        return listed(symbol_words(*item) for item in counts.items()) if counts else "nothing"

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
    if not 0 < count <= len(SMALL_NUMBERS):
        return symbol_words(symbol, count)
    number = "an" if (symbol, count) == ("A", 1) else SMALL_NUMBERS[count - 1]
    return f"{number} {NOUNS[symbol][count > 1]}"


def tally_words(symbols: Iterable[str]) -> str:
    """Symbols as they are, with nothing cancelled."""
    return listed(symbol_words(*item) for item in Counter(symbols).items())


def showing(faces: Iterable[Face]) -> Roll:
    shown = tuple(faces)
    return Roll(tuple([symbol for _, face in shown for symbol in ON_FACE[face]]), shown)


def parse_roll(text: str) -> Roll:
    """Symbols such as `S S T` or `2 successes, triumph`; a result after cancelling, such as
    `net 2S T`; or faces such as `g:SS p:T`."""
    if ":" in text:
        return showing(map(_face, text.split()))
    first, _, rest = text.strip().partition(" ")
    return _net_roll(parse_symbols(rest)) if first.lower() == NET else Roll(parse_symbols(text))


def parse_symbols(text: str) -> tuple[str, ...]:
    text = text.strip().lower()
    if not text:
        raise Refusal('No symbol was given. For a roll of blanks alone, write "-".')
    symbols: list[str] = []
    position = 0
    while position < len(text):
        group = GROUP.match(text, position)
        if not group:
            raise _not_symbols(text[position:])
        symbols += _symbols(group["word"], group["count"])
        if len(symbols) > MOST_SYMBOLS:
            raise Refusal(f"A roll has at most {MOST_SYMBOLS} symbols.")
        position = group.end()
    return tuple(symbols)


def _net_roll(left: tuple[str, ...]) -> Roll:
    """The roll of a net result, whose successes and failures include triumphs and despairs."""
    count = Counter(left)
    for good, bad in ("SF", "AT"):
        if count[good] and count[bad]:
            both = f"{NOUNS[good][1]} and {NOUNS[bad][1]}"
            raise Refusal(f"A net result cannot have both {both}: they cancel.", "T1")
    plain = count["S"] - count["F"] - count[TRIUMPH] + count[DESPAIR]
    count["S"], count["F"] = plain, -plain
    return Roll(tuple(symbol for symbol in NOUNS for _ in range(count[symbol])), net=True)


def _symbols(word: str, count: str | None) -> list[str]:
    if word in BLANKS:
        return []
    if word in SYMBOL_FOR:
        return [SYMBOL_FOR[word]] * int(count or 1)
    if count is None and all(letter in SYMBOL_FOR for letter in word):
        return list(word.upper())
    raise _not_symbols(f"{count or ''}{word}")


def _not_symbols(text: str) -> Refusal:
    return Refusal(
        f"{quoted(text)} is not a symbol. Write S for a success, A an advantage, F a failure "
        'and T a threat, and "triumph" and "despair" in full.'
    )


def _face(text: str) -> Face:
    if text.lower() not in FACE_FOR:
        raise Refusal(f"{quoted(text)} is not a face of any die.")
    return FACE_FOR[text.lower()]
