"""The six dice and their faces."""

from enum import StrEnum


class Die(StrEnum):
    """A kind of die, by its letter, in the order in which a pool is read out."""

    PROFICIENCY = "y"
    ABILITY = "g"
    BOOST = "b"
    CHALLENGE = "r"
    DIFFICULTY = "p"
    SETBACK = "k"

    @property
    def word(self) -> str:
        return self.name.lower()


BLANK, TRIUMPH, DESPAIR = "-", "triumph", "despair"

# S success, A advantage, F failure, T threat.
FACES: dict[Die, tuple[str, ...]] = {
    Die.BOOST: (BLANK, BLANK, "S", "SA", "AA", "A"),
    Die.ABILITY: (BLANK, "S", "S", "SS", "A", "A", "SA", "AA"),
    Die.PROFICIENCY: (BLANK, "S", "S", "SS", "SS", "A", "SA", "SA", "SA", "AA", "AA", TRIUMPH),
    Die.SETBACK: (BLANK, BLANK, "F", "F", "T", "T"),
    Die.DIFFICULTY: (BLANK, "F", "FF", "T", "T", "T", "TT", "FT"),
    Die.CHALLENGE: (BLANK, "F", "F", "FF", "FF", "T", "T", "FT", "FT", "TT", "TT", DESPAIR),
}
