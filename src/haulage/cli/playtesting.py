"""What the lab's commands share: flags, the progress bar, and the files that they write."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from haulage.cli.bots import bot_name, wait_for_bots
from haulage.cli.output import answer
from haulage.cli.sources import open_pack, read_record, warn
from haulage.core.command import command_line
from haulage.core.files import FileInUse, WriteFailure, free_name, require_writable, write_file
from haulage.core.json_files import Json, format_json
from haulage.core.refusal import Refusal
from haulage.core.words import rough_duration

if TYPE_CHECKING:
    from haulage.core.schema import Model
    from haulage.lab.question import Answer, Question
    from haulage.lab.raw import RawResults
    from haulage.lab.report import Report
    from haulage.lab.runner import Runner
    from haulage.lab.study import Brief, Study

USUAL_GAMES = 200
MOST_GAMES = 1_000_000
MOST_JOBS = 61  # The most that a process pool can have on Windows.
INTERRUPTED = 130
STOPPED = "Stopped before the end."

Content = Callable[[], bytes | Iterable[bytes]]  # a function, since it may be needed twice
Summary = Callable[[Json], Iterable[str]]  # the lines to print of the results

Game = Annotated[str, typer.Argument(help="logistico or talathen.")]
Talathen = Annotated[str, typer.Argument(help="talathen.")]
Games = Annotated[int, typer.Option(min=1, max=MOST_GAMES, help="How many to play.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same results.")]
Bots = Annotated[
    str,
    typer.Option(
        "--bots",
        "--policy",
        help="Logistico: a level or FILE.py:FUNCTION for each player. Talathen: policies, or all.",
    ),
]
Policy = Annotated[str, typer.Option("--bots", "--policy", help="The policy that plays.")]
PackFile = Annotated[str | None, typer.Option(help="A pack, a card sheet or a built-in map.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", help="NAME=VALUE changes the pack first. Repeatable.")
]
Start = Annotated[Path | None, typer.Option("--from", help="A campaign's record, to play on from.")]
Rounds = Annotated[int | None, typer.Option(min=1, help="A campaign's last round.")]
Early = Annotated[
    float,
    typer.Option(help="How many times as much the first round's supply counts as the last's."),
]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=MOST_JOBS, help="Processes; by default one a core.")
]
Scheduler = Annotated[str | None, typer.Option(help="Play on this Dask scheduler's workers.")]
ReportFile = Annotated[Path | None, typer.Option(help="Write the report to this .html file.")]
CsvFile = Annotated[Path | None, typer.Option(help="Write a row for each game to this .csv file.")]
Records = Annotated[Path | None, typer.Option(help="A folder to save each game in.")]
Only = Annotated[
    int | None, typer.Option(min=0, help="Only save the game with this number, from 0.")
]


def game_named(typed: str) -> str:
    from haulage import catalog

    return catalog.known_game(typed.lower())


def bots_named(typed: str) -> tuple[str, ...]:
    return tuple(map(bot_name, typed.split(","))) if typed else ()


def brief_of(
    game: str, pack: str | None, start: Path | None, settings: list[str] | None, **more: Any
) -> "Brief[Any]":
    """What to play: a pack, or a campaign from where it stands. `more` is the rest of the brief."""
    from haulage.lab.study import Brief
    from haulage.talathen.campaign import from_record

    if not start:
        return Brief(pack_named(game, pack), settings=tuple(settings or ()), **more)
    if game != "talathen":
        raise Refusal("Only a campaign is played on from a record. For its map, use --pack.")
    if pack:
        raise Refusal("A campaign plays on with its own pack, so --from takes no --pack.")
    record = read_record(start)
    present = from_record(record).pack
    return Brief(
        present, record=record, settings=tuple(settings or ()), campaign=start.stem, **more
    )


def pack_named(game: str, source: str | None) -> "Model":
    found, pack = open_pack(source or game)
    if found != game:
        raise Refusal(f"{source} is for {found}, not for {game}.")
    return pack


def save_result(path: Path, content: Content) -> Path:
    """Write what games have given, under another name if this file is in use. Gives its path."""
    try:
        write_file(path, content())
    except FileInUse:
        write_file(other := free_name(path), content())
        warn(f"{path} is open in another program, or is read-only, so {other} was written instead.")
        return other
    return path


def save_game(folder: Path | None, game: str, seed: int, number: int | str, record: Json) -> Path:
    path = (folder or Path()) / f"{game}-{seed}-{number:05}.json"
    return save_result(path, format_json(record).encode)


@dataclass(frozen=True)
class Run:
    games: int
    jobs: int | None
    scheduler: str | None
    report: Path | None
    csv: Path | None
    as_json: bool
    repeated: tuple[str, ...] = ()  # the results that JSON also has at its top level

    def __post_init__(self) -> None:
        """Refuse now what would otherwise lose a long run at its end."""
        for path, suffix in (self.report, ".html"), (self.csv, ".csv"):
            if path and path.suffix.lower() != suffix:
                raise Refusal(f"{path} should end in {suffix}.")
            if path and (path.is_dir() or not path.parent.is_dir()):
                raise Refusal(f"Cannot write {path}: it is a folder, or its folder is not there.")
            if path:
                require_writable(path)

    def warm_up(self, game: str, brief: "Brief[Any]") -> None:
        """Compile the bots once, and not in every process."""
        from haulage import catalog

        if game == "logistico" and self.scheduler is None:
            usual = (catalog.DEFAULT_BOT,)
            wait_for_bots(usual if brief.thorough else brief.bots or usual)

    def raw_results(self) -> AbstractContextManager["RawResults | None"]:
        """A place for each game's row, if a CSV file is wanted."""
        from haulage.lab.raw import RawResults

        return closing(RawResults()) if self.csv else nullcontext()

    def playtest(
        self,
        game: str,
        brief: "Brief[Any]",
        study: "Study",
        keep: Callable[[int, Json], object] | None = None,
    ) -> None:
        from haulage.lab.playtest import Playtest

        with self.raw_results() as raw:
            self.ask(Playtest(game, brief, study, self.games, raw, keep), raw=raw)

    def ask(
        self, question: "Question", summary: Summary = lambda _: (), raw: "RawResults | None" = None
    ) -> None:
        """Play the games, and report on those that are finished, whatever stops the rest."""
        from haulage.lab import batch
        from haulage.lab.interrupts import on_interrupt
        from haulage.lab.runner import Runner

        jobs, started = min(self.jobs or batch.all_cores(), self.games), time.perf_counter()
        with batch.workers(jobs, self.scheduler) as workers:
            runner = Runner(workers)
            with on_interrupt(lambda *_: runner.stop(KeyboardInterrupt())):
                with _progress(runner):
                    found = question.answer(runner)
                    runner.finish()
                if found:
                    seconds = time.perf_counter() - started
                    command = self._command(question, found, runner)
                    self._publish(found, runner, seconds, summary, raw, command)
        if isinstance(runner.cause, KeyboardInterrupt):
            raise typer.Exit(INTERRUPTED)
        if runner.cause:
            raise runner.cause

    def _command(self, question: "Question", found: "Answer", runner: "Runner") -> str:
        """What plays the same games again. Only a playtest can be cut to where it was stopped."""
        from haulage.lab.playtest import Playtest

        if not runner.stopped:
            return command_line(*sys.argv[1:])
        cut = command_line(*sys.argv[1:], "--games", str(found.games))
        return cut if isinstance(question, Playtest) else ""

    def _publish(
        self,
        found: "Answer",
        runner: "Runner",
        seconds: float,
        summary: Summary,
        raw: "RawResults | None",
        command: str,
    ) -> None:
        from haulage.lab.text import report_lines

        report, results, games = found
        stopped = ""
        if runner.stopped:
            stopped = f"Stopped after {games} of {self.games}." if games < self.games else STOPPED
        written, failures = [], []
        for path, content in self._files(report, raw, command):
            try:
                written.append(f"Wrote {save_result(path, content)}.")
            except WriteFailure as failure:
                failures.append(str(failure))
        answer(
            self.as_json,
            {"games": games, "seconds": seconds, "results": results, **report.written()}
            | {key: results[key] for key in self.repeated},
            *report_lines(report, summary(results)),
            *filter(None, [stopped, report.source]),
            f"{report.method} It took {seconds:.1f} s.",
            *(written if written or failures else ["Add --report FILE.html for the whole report."]),
        )
        if failures:
            raise WriteFailure("\n".join(failures))

    def _files(
        self, report: "Report", raw: "RawResults | None", command: str
    ) -> Iterator[tuple[Path, Content]]:
        from haulage.lab.page import whole_page

        if self.report:
            yield self.report, lambda: whole_page(report, command).encode(errors="replace")
        if self.csv and raw:
            yield self.csv, raw.lines


def _progress(runner: "Runner") -> AbstractContextManager[object]:
    """A progress bar, if a person is watching."""
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table

    def line() -> Table:
        left = f", about {rough_duration(s)} left" if (s := runner.seconds_left) else ""
        words = f"{runner.games} played{left}. Ctrl-C reports on what is finished."
        row = Table.grid(padding=(0, 1))
        row.add_row(ProgressBar(1, runner.progress, width=20), words)
        return row

    return Live(console=Console(stderr=True), get_renderable=line, transient=True)
