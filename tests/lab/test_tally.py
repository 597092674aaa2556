"""Intervals, held to printed tables and to how often they cover a known truth."""

import csv
import io
import pickle
from contextlib import closing
from math import inf
from random import Random

import pytest

from haulage.lab.intervals import Estimate, student, wilson_interval
from haulage.lab.raw import RawResults
from haulage.lab.report import Figure
from haulage.lab.tally import Ratio, Tally


@pytest.mark.parametrize(
    ("share", "trials", "interval"),
    [(0.5, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (1, 20, (0.8389, 1))],
)
def test_wilsons_interval(share, trials, interval):
    assert wilson_interval(share, trials) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("freedom", "among", "t"), [(1, 1, 12.706), (4, 1, 2.776), (9, 5, 3.250), (120, 50, 3.373)]
)
def test_students_t(freedom, among, t):
    assert student(freedom, among) == pytest.approx(t, abs=1e-3)


def test_a_mean_its_spread_and_its_extremes():
    tally = Tally([{"x": 4}, {}, {"x": 2}, {"x": 9}, {"x": 5}, {"x": 5}])
    reach = 2.776 * (6.5 / 5) ** 0.5
    assert tally.mean("x") == pytest.approx((5, 5 - reach, 5 + reach, 5), abs=1e-3)
    assert [tally.quantile("x", part) for part in (0.2, 0.5, 1)] == [2, 5, 9]
    assert (tally.least("x"), tally.most("x")) == ((2, 2), (9, 3))


def test_a_ratios_interval_holds_although_a_games_occasions_hang_together():
    chance = Random(1)

    def game():
        occasions = chance.randint(1, 20)
        return {"x": Ratio(occasions * chance.gauss(3, 1), occasions)}

    misses = sum(Tally(game() for _ in range(60)).mean("x").excludes(3) for _ in range(400))
    assert 0.025 < misses / 400 < 0.085


def test_an_amounts_interval_stays_above_zero_and_has_width_when_nothing_was_seen():
    once = Tally({"x": int(game == 0)} for game in range(4))
    assert once.mean("x").low < 0 < once.amount("x").low < 0.25 < once.amount("x").high
    none = Tally([{"x": 0}] * 121)
    assert none.amount("x") == pytest.approx((0, 0, 1.980**2 / 121, 121), abs=1e-4)
    assert none.amount("x", among=50).high == pytest.approx(3.373**2 / 121, abs=1e-4)
    assert Tally([{"x": 3}] * 9).amount("x") == (3, 3, 3, 9)
    assert Tally([{"x": 3}]).amount("x") == (3, 0, inf, 1)
    assert Tally().amount("x") == (0, 0, inf, 0)


@pytest.mark.parametrize("rate", [0.003, 0.03, 0.5])
def test_an_amounts_interval_holds_for_rare_events_and_common_ones(rate):
    chance = Random(1)

    def game():
        return {"x": sum(chance.random() < rate for _ in range(5))}

    misses = sum(
        Tally(game() for _ in range(40)).amount("x").excludes(5 * rate) for _ in range(300)
    )
    assert misses / 300 < 0.085


def test_a_tally_does_not_grow_with_the_games():
    chance = Random(1)
    few, many = (Tally({"x": chance.uniform(10, 20)} for _ in range(n)) for n in (2000, 20_000))
    assert len(pickle.dumps(many)) < 1.1 * len(pickle.dumps(few))


@pytest.mark.parametrize(
    ("figure", "written"),
    [
        (Figure(Estimate(0.512, 0.48, 0.544, 900), share=True), "51.2% (48.0% to 54.4%)"),
        (Figure(Estimate(-0.01, -1.2, 1.18, 50), signed=True), "0.0 (−1.2 to +1.2)"),
        (Figure(Tally([{"x": 7}]).mean("x")), "7 (too few games)"),
    ],
)
def test_a_figure_is_written_as_finely_as_it_is_known(figure, written):
    assert str(figure) == written


def test_raw_results_take_late_columns_and_keep_text_as_text():
    with closing(RawResults()) as raw:
        raw.add({"won": True, ("bought", 'a,"b";=1'): Ratio(1, 2)})
        raw.add({"won": False, "=cmd()": -1.5})
        assert all(one == other for one, other in zip(raw.lines(), raw.lines(), strict=True))
        rows = list(csv.reader(io.StringIO(b"".join(raw.lines()).decode("utf-8-sig"))))
    assert rows == [
        ["game", "won", 'bought: a,"b";=1', 'bought: a,"b";=1 (occasions)', "'=cmd()"],
        ["0", "1", "1", "2", ""],
        ["1", "0", "", "", "-1.5"],
    ]
