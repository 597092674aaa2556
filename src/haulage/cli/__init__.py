"""The `haulage` command: arguments and printing only.

Each command imports its machinery when it runs, so that the others start quickly.
"""

import sys

import typer

from haulage.cli import (
    backup,
    balance,
    check,
    export,
    generate,
    hint,
    odds,
    price,
    printout,
    replay,
    restore,
    review,
    roll,
    schema,
    serve,
    simulate,
    sweep,
    tune,
)
from haulage.cli.streams import set_encodings
from haulage.core.command import INSTALLED, command_line
from haulage.core.refusal import Refusal

app = typer.Typer(
    help="Logistico and Talathen logistics command: play, replay and test them.",
    no_args_is_help=True,
    add_completion=command_line() == INSTALLED,  # A shell completes only a command of one word.
    pretty_exceptions_enable=False,  # It would print local variables, the owner's key among them.
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serve.serve,
    replay.replay,
    hint.hint,
    review.review,
    simulate.simulate,
    sweep.sweep,
    price.price,
    balance.balance,
    tune.tune,
    odds.odds,
    roll.roll,
    check.check,
    generate.generate,
    export.export,
    schema.schema,
    backup.backup,
    restore.restore,
):
    app.command()(command)
app.command("open")(serve.open_table)
app.command("print")(printout.printout)


def main() -> None:
    set_encodings()
    try:
        app(prog_name=command_line())
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(2)
