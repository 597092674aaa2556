"""What the host sets for a table of either game: its title and its deadline."""

from typing import Annotated

from pydantic import AfterValidator, Field

from haulage.core.schema import Model, plain_text

LONGEST_TITLE = 80
LONGEST_DEADLINE = 366 * 24 * 60 * 60

Title = Annotated[
    str, Field(max_length=LONGEST_TITLE), AfterValidator(str.strip), AfterValidator(plain_text)
]
Seconds = Annotated[int, Field(strict=True, ge=1, le=LONGEST_DEADLINE)]


class Settings(Model):
    title: Title = ""  # Without one, a table goes by its players' names.
    deadline: Seconds | None = None
    lapsed: tuple[int, ...] = ()  # the seat of each deadline missed since a person last acted
