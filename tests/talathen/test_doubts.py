"""Warnings of changes that are unlikely ever to do anything."""

import pytest

from haulage.talathen.campaign import load_pack
from haulage.talathen.changes.doubts import change_warnings
from haulage.talathen.pack import Pack
from tests.talathen.campaigns import PACK, SETUP, extra, with_cards

KITE = extra("Kite", "immediate", effect={"ship": {"name": "Kite", "hold": 1}})


def warnings(*cards):
    return list(change_warnings(Pack.read(PACK | with_cards(*cards) | {"start": SETUP})))


def test_the_built_in_pack_has_none():
    assert list(change_warnings(load_pack())) == []


@pytest.mark.parametrize(
    ("kind", "late", "in_time"),
    [
        ("asset", "risk of Varn by -1", "hold of all by +1"),
        ("event", "income by +1", "success to 1"),
    ],
)
def test_a_term_of_one_round_may_be_over_before_a_change_counts(kind, late, in_time):
    [warning] = warnings(extra("Brief", kind, late, in_time, term=1))
    assert warning.startswith(f'Brief is gone before "{late}" can count')
    assert warnings(extra("Longer", kind, late, term=2)) == []


@pytest.mark.parametrize("change", ["captured of Kell to yes", "holder of director to Kell"])
def test_a_name_is_looked_for_in_the_crew_and_in_what_cards_bring(change):
    [warning] = warnings(
        KITE, extra("Plot", "goods", change, "ship of Kel to Kite", "chief to none")
    )
    assert warning.endswith('There is no character "Kell". Did you mean "kel"?')
