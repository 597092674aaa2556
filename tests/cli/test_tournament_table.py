"""What `simulate` says of a tournament between different bots."""

import json
from statistics import fmean, stdev

import pytest
from typer.testing import CliRunner

from haulage import logistico
from haulage.cli import app

ENTRANTS = ["greedy", "gentle", "gentle"]


def simulate(bots, games, *flags):
    flags = ["--bots", ",".join(bots), "--games", games, "--jobs", 1, *flags]
    result = CliRunner().invoke(app, ["simulate", "logistico", *map(str, flags)])
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_table_gives_each_entrants_wins_money_and_lead(tmp_path):
    results = json.loads(simulate(ENTRANTS, 3, "--json", "--records", tmp_path))["results"]
    ends = [logistico.load(path).view().players for path in tmp_path.iterdir()]
    by_entrant = [[p.money for p in sorted(end, key=lambda p: p.name[-1])] for end in ends]
    heading, *rows = (line.split() for line in simulate(ENTRANTS, 3).splitlines()[1:5])
    assert " ".join(heading) == "bot wins 95% interval mean Logi lead 95% interval"
    for entrant, (name, wins, _, _, _, money, lead, low, _, high) in enumerate(rows):
        own = [each[entrant] for each in by_entrant]
        leads = [each[entrant] - (sum(each) - each[entrant]) / 2 for each in by_entrant]
        mean, reach = fmean(leads), 4.303 * stdev(leads) / 3**0.5  # by Student's t
        expected = pytest.approx([mean, mean - reach, mean + reach], abs=0.06)
        assert (name, wins) == (ENTRANTS[entrant], f"{results['win_share'][entrant]:.1%}")
        assert float(money) == round(fmean(own), 1)
        assert [float(lead), float(low), float(high)] == expected
        assert [results["mean_lead"][entrant], *results["lead_interval"][entrant]] == expected


def test_one_game_gives_a_lead_with_no_interval():
    assert simulate(ENTRANTS, 1).splitlines()[2].endswith("too few games")
    assert json.loads(simulate(ENTRANTS, 1, "--json"))["results"]["lead_interval"] == [None] * 3


def test_start_places_are_judged_only_among_equal_bots():
    assert "start place" in simulate(["gentle", "gentle"], 2)
    assert "start place" not in simulate(["gentle", "greedy"], 2).lower()
