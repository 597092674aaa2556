"""`serve --bot NAME=FILE.py:FUNCTION`: checking the flags, and starting the bots."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from haulage import catalog
from haulage.bots.loading import locate
from haulage.bots.logistico.warmup import must_compile
from haulage.bots.own.bot import Failure, OwnBot
from haulage.core.refusal import Refusal
from haulage.core.words import quoted

LONGEST_NAME = 20
NAME = re.compile(r"[\w-]+")
MENU_CHOICES = ("here", "link", "empty")  # A page's menu of players has these beside the bots.
FORM = "Write it as NAME=FILE.py:FUNCTION, such as mine=my_bot.py:play."


@contextmanager
def own_bots(flags: Sequence[str]) -> Iterator[None]:
    """Offer these bots at the tables for as long as the block runs."""
    with ExitStack() as stack:
        stack.callback(catalog.OWN_BOTS.clear)
        for name, source in sources(flags).items():
            wait = " The first time, that takes about half a minute." if must_compile() else ""
            print(f"Loading the {name} bot.{wait}", flush=True)
            bot = catalog.OWN_BOTS[name] = stack.enter_context(closing(OwnBot(source)))
            try:
                bot.start()
            except Failure as failure:
                raise Refusal(f"--bot {name}: {failure.details}") from None
        yield


def sources(flags: Sequence[str]) -> dict[str, str]:
    """Each bot's `FILE.py:FUNCTION`, by its name. No file is run."""
    found: dict[str, str] = {}
    for flag in flags:
        name, equals, source = map(str.strip, flag.partition("="))
        try:
            if not (equals and name and source):
                raise Refusal(FORM)
            _check_name(name, taken=[*catalog.BOTS, *MENU_CHOICES, *found])
            path, function = locate(source)
        except Refusal as refusal:
            raise Refusal(f"--bot {quoted(flag)}: {refusal}") from None
        found[name] = f"{path}:{function}"
    return found


def _check_name(name: str, taken: Sequence[str]) -> None:
    if not NAME.fullmatch(name):
        raise Refusal(f"A bot's name has only letters, digits, - and _. {FORM}")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A bot's name has at most {LONGEST_NAME} characters.")
    if name.casefold() in map(str.casefold, taken):
        raise Refusal(f"The name {quoted(name)} is taken. Choose another.")
