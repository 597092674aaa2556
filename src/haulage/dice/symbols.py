"""What a roll shows, how it cancels (T1), and how it is written."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed, quoted
from haulage.dice.faces import BLANK, DESPAIR, FACES, TRIUMPH, Die
from haulage.dice.pool import Pool

MOST_SYMBOLS = 100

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

Face = tuple[Die, str]


@dataclass(frozen=True, slots=True)
class Roll:
    """Symbols as they fell, before cancelling. `str(roll)` is its notation."""

    symbols: tuple[str, ...]
    faces: tuple[Face, ...] = ()  # none if the symbols were typed in from real dice

    @property
    def triumphs(self) -> int:
        return self.symbols.count(TRIUMPH)

    @property
    def despairs(self) -> int:
        return self.symbols.count(DESPAIR)

    @property
    def successes(self) -> int:
        """Net, and negative for failures. A triumph counts as one, and a despair against."""
        return self.symbols.count("S") + self.triumphs - self.symbols.count("F") - self.despairs

    @property
    def advantages(self) -> int:
        """Net, and negative for threats."""
        return self.symbols.count("A") - self.symbols.count("T")

    @property
    def passed(self) -> bool:
        return self.successes > 0

    @property
    def words(self) -> str:
        """The net result, such as `2 successes and 1 threat`."""
        counts = net_symbols(self, self.successes)
        return listed(symbol_words(*item) for item in counts.items()) if counts else "nothing"

    def __str__(self) -> str:
        return " ".join([f"{die}:{face}" for die, face in self.faces] or self.symbols) or BLANK


def net_symbols(roll: Roll, successes: int) -> Counter[str]:
    """What is left after cancelling, given the net successes."""
    return +Counter(
        {
            TRIUMPH: roll.triumphs,
            "S": successes,
            "A": roll.advantages,
            DESPAIR: roll.despairs,
            "F": -successes,
            "T": -roll.advantages,
        }
    )


def symbol_words(symbol: str, count: int) -> str:
    return counted(count, *NOUNS[symbol])


def showing(faces: Iterable[Face]) -> Roll:
    shown = tuple(faces)
    symbols = (
        symbol
        for _, face in shown
        for symbol in ([face] if face in (TRIUMPH, DESPAIR) else face.strip(BLANK))
    )
    return Roll(tuple(symbols), shown)


def can_show(pool: Pool, roll: Roll) -> bool:
    """Whether the pool has enough of each symbol, taken one kind at a time."""
    return all(
        count <= sum(max(face.count(symbol) for face in FACES[die]) for die in pool.dice)
        for symbol, count in Counter(roll.symbols).items()
    )


def parse_roll(text: str) -> Roll:
    """Symbols such as `S S T` or `2 successes, triumph`; or faces such as `g:SS p:T`."""
    if ":" in text:
        return showing(map(_face, text.split()))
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
    return Roll(tuple(symbols))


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
    for die, faces in FACES.items():
        for face in faces:
            if text.lower() == f"{die}:{face.lower()}":
                return die, face
    raise Refusal(f"{quoted(text)} is not a face of any die.")
