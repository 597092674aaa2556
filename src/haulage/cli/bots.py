"""What the commands that use bots share."""

import sys
from collections.abc import Iterable


def bot_name(typed: str) -> str:
    """A level in any letter case, or a file's name as it is."""
    return typed.strip() if ":" in typed else typed.strip().lower()


def wait_for_bots(names: Iterable[str]) -> None:
    """Load the search now, if any of these has one, and tell a person why that takes a while."""
    from haulage import catalog
    from haulage.bots.logistico import warmup

    if any(name in catalog.BOTS and name != "random" for name in names):
        if warmup.must_compile() and sys.stderr.isatty():
            print("Compiling the bots' search, which takes half a minute.", file=sys.stderr)
        warmup.load_kernel()
