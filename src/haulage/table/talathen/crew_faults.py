"""The faults of a set-up that was typed into a form, named by the form's headings and labels."""

from collections.abc import Iterator

from pydantic import ValidationError

from haulage.core.json_files import Json
from haulage.core.schema import located, require_none
from haulage.core.words import listed, quoted
from haulage.talathen.pack import Pack
from haulage.talathen.setup import Post, Setup

LABELS = {
    "round": "Next round",
    "ship": "Usual ship",
    "wounded_until": "Wounded to round",
} | {post.value: post.label for post in Post}


def read_setup(typed: Json, pack: Pack) -> Setup:
    try:
        setup = Setup.model_validate(typed)
    except ValidationError as error:
        require_none(_worded(error, typed))
        raise
    if not pack.rulings.several_posts:
        require_none(_shared_posts(setup))
    return setup


def _worded(error: ValidationError, typed: Json) -> Iterator[str]:
    faults = list(located(error.errors()))
    of_names = {why for at, why in faults if at[-1:] == ("name",)}
    for at, why in faults:
        if why in of_names and at[-1:] != ("name",):
            continue  # A field that only repeats a name is mended with it.
        yield f"{_called(at, typed)}: {why}" if at else why


def _called(at: tuple[str | int, ...], typed: Json) -> str:
    """`Characters, row 4 ("Kel"), Mental`."""
    match at:
        case (str(rows), int(index), *field):
            row = typed[rows][index]
            name = row.get("name") if isinstance(row, dict) and field != ["name"] else None
            whose = f" ({quoted(str(name))})" if name else ""
            return ", ".join([_label(rows), f"row {index + 1}{whose}", *map(_label, field)])
        case ("credits",):  # The form has them in the players' rows.
            return "Players"
    return ", ".join(_label(key) for key in at if key != "[key]")


def _label(key: str | int) -> str:
    text = str(key)
    return LABELS.get(text) or (text.capitalize() if text.isalpha() else quoted(text))


def _shared_posts(setup: Setup) -> Iterator[str]:
    for character in setup.characters:
        posts = [post.label for post, holder in setup.posts.items() if holder == character.key]
        if len(posts) > 1:
            yield (
                f"Posts: {character.name} is {listed(posts)}. Give each post its own "
                "holder, or allow several posts under Rulings (rule T10)."
            )
