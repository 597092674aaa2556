"""Reading a roll, as the table writes it and as people say it. What is unclear is refused."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from haulage.core.refusal import Refusal
from haulage.core.words import quoted, suggestion
from haulage.dice.counts import COUNT_FOR, count_of
from haulage.dice.faces import BLANK, DESPAIR, FACES, TRIUMPH
from haulage.dice.symbols import NET, NOUNS, Face, Roll, showing

MOST_SYMBOLS = 100
LONGEST_ROLL = 2000

OTHER_NOUNS = {
    "S": [("succ", "succs"), ("suc", "sucs")],
    "F": [("fail", "fails")],
    "A": [("adv", "advs")],
    "T": [("disadvantage", "disadvantages"), ("disadv", "disadvs"), ("thr", "thrs")],
    TRIUMPH: [("tri", "tris")],
    DESPAIR: [("desp", "desps")],
}
ALL_NOUNS = [
    (symbol, *nouns) for symbol in NOUNS for nouns in (NOUNS[symbol], *OTHER_NOUNS[symbol])
]
SYMBOL_FOR = {word: symbol for symbol, *nouns in ALL_NOUNS for word in nouns}
PLURALS = {plural for _, _, plural in ALL_NOUNS}
BLANKS = (BLANK, "blank", "blanks", "nothing", "none")
FACE_FOR = {f"{die}:{face.lower()}": (die, face) for die in FACES for face in FACES[die]}

FLAGS = re.IGNORECASE | re.ASCII
# What says that a result is after cancelling. The last is the log's account of how it came about.
NET_MARK = re.compile(
    rf"\b{NET}\b:?|\bafter cancell?ing\b|\((?:[{''.join(FACES)}]:|typed in for )[^()]*\)", FLAGS
)
VERDICT = re.compile(r"(?:(?P<passes>passes)|fails), with ", FLAGS)
# "Success with a threat" tells that a roll passed, and not by how much.
UNCOUNTED_VERDICT = re.compile(r"(?:success|failure),? with\b", FLAGS)
SEPARATOR = re.compile(r"[,;+&]|[.!](?![0-9])|\b(?:and|plus|but|with)\b", FLAGS)
COUNT = "|".join([r"[0-9]{1,4}", *(rf"{word}\b" for word in COUNT_FOR if word != "a")])
GROUP = re.compile(
    rf"(?:all (?=blank)|(?P<count>{COUNT}) ?(?:[x×] ?)?(?=[a-z]))?"
    r"(?P<word>[a-z]+|-(?= [a-z-]|$)) ?",  # Beside a number, a dash might be a minus.
    FLAGS,
)
LETTERS = re.compile(r"[saft]+|-", FLAGS)
TRAILING_COUNT = re.compile(r"\b[a-z]+[0-9]+|[a-z][0-9]+\b", FLAGS)
# Records and the table's keys write this, so here "A triumph" is an advantage and a triumph.
NOTATION = re.compile(rf"(?:(?:[0-9]*[SAFT]+|{TRIUMPH}|{DESPAIR}|{BLANK})(?: |$))+")


class NotSymbols(Refusal):
    """Text with something in it that is no symbol."""


@dataclass(frozen=True, slots=True)
class Group:
    """A word or a run of letters, with the count before it."""

    count: str | None
    word: str

    @property
    def is_letters(self) -> bool:
        return bool(LETTERS.fullmatch(self.word))


Clause = list[Group]  # what stands between two commas, or words such as "and"


def parse_roll(text: str) -> Roll:
    """Symbols such as `S S T` or `two successes and a threat`; a result after cancelling, such as
    `net 2S T`; or faces such as `g:SS p:T`."""
    text, marks = NET_MARK.subn(" ", _spaced(text))
    if ":" in text:
        return showing(map(_face, SEPARATOR.sub(" ", text).split()))
    if not (verdict := VERDICT.match(text := text.strip())):
        return _net_roll(parse_symbols(text)) if marks else Roll(parse_symbols(text))
    roll = _net_roll(parse_symbols(text[verdict.end() :]))
    if roll.passed != bool(verdict["passes"]):
        raise Refusal(f"A roll with {roll.words} {'passes' if roll.passed else 'fails'}.", "T1")
    return roll


def parse_symbols(text: str) -> tuple[str, ...]:
    text = _spaced(text)
    clauses = [list(_groups(part.strip())) for part in SEPARATOR.split(text) if part.strip()]
    if not clauses:
        raise Refusal('No symbol was given. For a roll of blanks alone, write "-".')
    if verdict := UNCOUNTED_VERDICT.match(text):
        raise Refusal(
            f"{quoted(verdict[0])} does not say how many. Count each symbol, as in "
            '"1 failure and 2 advantages" or "no successes and 2 advantages".'
        )
    if not NOTATION.fullmatch(text):
        clauses = [list(_with_articles(clause, clauses)) for clause in clauses]
    symbols: list[str] = []
    for group in chain(*clauses):
        symbols += _symbols(group)
        if len(symbols) > MOST_SYMBOLS:
            raise Refusal(f"A roll has at most {MOST_SYMBOLS} symbols.")
    return tuple(symbols)


def _spaced(text: str) -> str:
    if len(text) > LONGEST_ROLL:
        raise Refusal(f"A roll has at most {MOST_SYMBOLS} symbols, in {LONGEST_ROLL} characters.")
    return " ".join(text.split())


def _groups(clause: str) -> Iterator[Group]:
    position = 0
    while position < len(clause):
        if not (found := GROUP.match(clause, position)):
            raise _not_symbols(clause[position:])
        group, position = Group(found["count"], found["word"]), found.end()
        if group.word.lower() not in (*SYMBOL_FOR, *BLANKS) and not group.is_letters:
            raise _not_symbols(group.word)
        yield group
    if trailing := TRAILING_COUNT.search(clause):
        raise Refusal(f"{quoted(trailing[0])} is not understood: a count goes first.")


def _with_articles(clause: Clause, roll: Sequence[Clause]) -> Iterator[Group]:
    """A clause's groups, with each "a" that means "one" made the count of the noun after it.

    Where other letters stand for symbols, it could as well be an advantage.
    """
    ahead = list(clause)
    while ahead:
        group = ahead.pop(0)
        if ahead and _may_be_article(group, ahead[0]):
            noun, capital = ahead.pop(0), group.word == "A"
            doubtful = any(map(_has_letters, roll if capital else [clause]))
            if doubtful or noun.word.lower() in PLURALS or (capital and group is not clause[0]):
                raise _unclear(group, noun)
            yield Group(group.word, noun.word)
        elif group == Group(None, "a") and ahead and not ahead[0].count and _is_prose(roll):
            raise _unclear(group, ahead[0])  # as in "2 successes and a T"
        else:
            yield group


def _may_be_article(group: Group, after: Group) -> bool:
    return group.word in ("a", "A") and not (group.count or after.count or after.is_letters)


def _has_letters(clause: Clause) -> bool:
    return clause[-1].is_letters or any(
        group.is_letters and not _may_be_article(group, after) for group, after in pairwise(clause)
    )


def _is_prose(roll: Sequence[Clause]) -> bool:
    """Whether a symbol that has a letter is written as a word."""
    return any(len(SYMBOL_FOR.get(group.word.lower(), "")) == 1 for group in chain(*roll))


def _unclear(a: Group, after: Group) -> Refusal:
    return Refusal(
        f"In {quoted(f'{a.word} {after.word}')} it is unclear whether {quoted(a.word)} means "
        f'one or an advantage. Write "1 {after.word}" or "A, {after.word}".'
    )


def _symbols(group: Group) -> list[str]:
    word = group.word.lower()
    if word in BLANKS:
        return []
    if (word in PLURALS or word == "fail") and not group.count:
        raise Refusal(f"{quoted(word)} does not say how many. Put a count before it.")
    if word in SYMBOL_FOR:
        return [SYMBOL_FOR[word]] * count_of(group.count)
    if group.count and len(word) > 1:
        raise Refusal(
            f"In {quoted(f'{group.count} {group.word}')} it is unclear which symbols the number "
            'counts. Give each kind its own, as in "2S 1A".'
        )
    return list(word.upper()) * count_of(group.count)


def _not_symbols(text: str) -> NotSymbols:
    return NotSymbols(
        f"{quoted(text)} is not a symbol.{suggestion(text, SYMBOL_FOR)} Write a roll like "
        '"2 successes and a threat" or "S S T": S is a success, A an advantage, F a failure and '
        'T a threat, and "triumph" and "despair" have no letter.'
    )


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


def _face(text: str) -> Face:
    if text.lower() not in FACE_FOR:
        raise Refusal(f"{quoted(text)} is not a face of any die.")
    return FACE_FOR[text.lower()]
