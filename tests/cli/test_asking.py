"""What the lab's commands share, tried in this process: what-ifs, progress, and stops."""

import io
import json
import signal
import sys
from dataclasses import dataclass

import pytest
import typer
from typer.testing import CliRunner

from haulage import talathen
from haulage.cli import app
from haulage.cli.playtesting import Run
from haulage.core.json_files import format_json
from haulage.lab.question import Answer
from haulage.lab.report import Report
from haulage.talathen.campaign import Campaign
from tests.lab.talathen.playtests import pack_with


def simulate(*flags):
    flags = ["--bots", "spender", "--jobs", 1, "--json", *flags]
    result = CliRunner().invoke(app, ["simulate", "talathen", *map(str, flags)])
    assert result.exit_code == 0, result.exception
    return json.loads(result.stdout)


def test_a_what_if_plays_on_from_a_campaign_and_leaves_it_as_it_is(tmp_path):
    pack, first = pack_with(), tmp_path / "first.json"
    first.write_text(format_json(Campaign(pack, pack.start, 0).record()), "utf-8")
    saved = simulate("--from", first, "--rounds", 1, "--only", 0, "--records", tmp_path)["file"]
    start = (tmp_path / saved).rename(tmp_path / "Hoth.json")
    before, moves = start.read_bytes(), json.loads(start.read_bytes())["moves"]

    what_if = "--from", start, "--rounds", 2, "--seed", 5
    what_if += "--set", "start.income=50", "--set", "Rope.cost=9"
    found = simulate(*what_if, "--games", 2, "--records", tmp_path / "all")
    assert (found["results"]["rounds"], found["results"]["mean_income"]) == ([2], [50])
    assert found["source"].startswith(
        f"The campaign “Hoth” as it stood, with the pack “{pack.name}”"
    )
    assert all(word in found["source"] for word in ("income", "50", "Rope", "on seed 5."))
    assert (found["answer"], found["proposal"]) == ("2 campaigns are too few to tell.", None)

    one = tmp_path / simulate(*what_if, "--only", 1, "--records", tmp_path)["file"]
    assert one.read_bytes() == (tmp_path / "all" / one.name).read_bytes()
    played = talathen.load(one)
    assert [card.cost for card in played.pack.cards if card.name == "Rope"] == [9]
    assert (played.record()["moves"][: len(moves)], start.read_bytes()) == (moves, before)


@dataclass
class TwoBatches:
    """A question that leaves some of its shares unused, and may get a Ctrl-C on its way."""

    interrupted: object = None

    def at(self, moment):
        if moment == self.interrupted:
            signal.raise_signal(signal.SIGINT)
        return {}

    def answer(self, runner):
        self.runner = runner
        self.at("before")
        games = runner.tally(self.at, 4, 0.25).games
        self.at("between")
        games += runner.tally(lambda number: self.at(4 + number), 4, 0.25).games
        self.at("after")
        return Answer(Report("Pack", "Played.", [], [], answer="So."), {}, games) if games else None


def ask(question, page=None):
    Run(8, 1, None, page, None, False).ask(question)


@pytest.mark.parametrize(
    ("moment", "saying"),
    [
        ("before", None),
        (0, None),
        (2, "Stopped after 2 of 8."),
        ("between", "Stopped after 4 of 8."),
        (7, "Stopped after 7 of 8."),
        ("after", "Stopped before the end."),
    ],
)
def test_ctrl_c_at_any_moment_reports_on_what_is_finished(moment, saying, capsys, tmp_path):
    page = tmp_path / "report.html"
    with pytest.raises(typer.Exit) as end:
        ask(TwoBatches(moment), page)
    assert (end.value.exit_code, page.exists()) == (130, bool(saying))
    assert capsys.readouterr().out.splitlines()[:3] == (["So.", "", saying] if saying else [])
    assert not saying or "same games again" not in page.read_text("utf-8")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_progress_bar_ends_full(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    monkeypatch.setenv("TERM", "xterm")
    ask(question := TwoBatches())
    assert (question.runner.progress, "8 played." in screen.getvalue()) == (1, True)


def test_there_is_no_progress_bar_off_a_terminal(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    ask(TwoBatches())
    assert capsys.readouterr().err == ""
