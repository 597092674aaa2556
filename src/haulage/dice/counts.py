"""How people count dice and symbols: in digits, or in words."""

NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
COUNT_FOR = {word: count for count, word in enumerate(NUMBERS)} | {"no": 0, "an": 1, "a": 1}


def count_of(typed: str | None) -> int:
    """The count that stands before a die or a symbol, which is 1 if there is none."""
    return int(typed) if typed and typed.isdecimal() else COUNT_FOR[(typed or "one").lower()]
