"""What `simulate` says of a tournament between different bots."""

import json
import re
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


def standings(text):
    table = text.partition("Wins by bot:\n")[2].splitlines()[: 1 + len(ENTRANTS)]
    return [re.split(" {2,}", line.strip()) for line in table]


def numbers(cell):
    return [*map(float, re.findall("-?[0-9.]+", cell.replace("−", "-")))]


def test_the_table_gives_each_entrants_wins_money_and_lead(tmp_path):
    results = json.loads(simulate(ENTRANTS, 3, "--json", "--records", tmp_path))["results"]
    ends = [logistico.load(path).view().players for path in tmp_path.iterdir()]
    by_entrant = [[p.money for p in sorted(end, key=lambda p: p.name[-1])] for end in ends]
    heading, *rows = standings(simulate(ENTRANTS, 3))
    assert heading == ["Bot", "Wins", "Mean Logi", "Lead"]
    for entrant, (name, wins, money, lead) in enumerate(rows):
        own = [each[entrant] for each in by_entrant]
        leads = [each[entrant] - (sum(each) - each[entrant]) / 2 for each in by_entrant]
        mean, reach = fmean(leads), 4.303 * stdev(leads) / 3**0.5  # by Student's t
        expected = pytest.approx([mean, mean - reach, mean + reach], abs=0.06)
        assert (name, *numbers(wins)[:1]) == (
            ENTRANTS[entrant],
            round(100 * results["win_share"][entrant]),
        )
        assert numbers(money)[0] == pytest.approx(fmean(own), abs=0.5)
        assert numbers(lead) == pytest.approx([mean, mean - reach, mean + reach], abs=0.51)
        assert [results["mean_lead"][entrant], *results["lead_interval"][entrant]] == expected


def test_one_game_gives_a_lead_with_no_interval():
    assert standings(simulate(ENTRANTS, 1))[1][-1].endswith("(too few games)")
    assert json.loads(simulate(ENTRANTS, 1, "--json"))["results"]["lead_interval"] == [None] * 3


def test_start_places_are_judged_only_among_equal_bots():
    assert "start place" in simulate(["gentle", "gentle"], 20)
    assert "start place" not in simulate(["gentle", "greedy"], 20).lower()
