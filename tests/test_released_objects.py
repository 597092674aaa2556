"""The public objects are built, compared and printed as they were in earlier releases."""

from dataclasses import replace

from haulage import bots, logistico
from tests.logistico.games import after
from tests.logistico.positions import position

VIEW_FIELDS = ("pack", "round", "final", "due", "goods", "demands", "players", "seat", "cards")


def test_a_view_is_built_from_its_earliest_fields_and_can_be_played_from():
    view = after(4).view(1)
    values = {name: getattr(view, name) for name in VIEW_FIELDS}
    for built in (logistico.View(**values), logistico.View(*values.values())):
        assert built == view
        assert bots.random(built) == bots.random(view)
        assert built.sample().view(1) == view
    assert logistico.View.__match_args__ == VIEW_FIELDS


def test_a_view_prints_its_earliest_fields():
    view = after(4).view(1)
    shown = ", ".join(f"{name}={getattr(view, name)!r}" for name in VIEW_FIELDS[1:])
    assert repr(view) == f"View({shown})"


def test_two_ways_to_one_position_give_equal_views():
    view = position(goods={"n1": ["red", "blue"]}).view(0)
    one, other = (
        bots.preview(view, move) for move in ("load red, load blue", "load blue, load red")
    )
    assert one.history != other.history
    assert one == other != replace(other, round=2)


def test_hints_and_mistakes_are_compared_and_printed_without_their_values():
    game = position(round=20, goods={"n1": ["red"]}, demands={"e1": "red"})
    rating = bots.rate(game.view(0), "load red")
    hint = rating.better
    plain = bots.Hint(hint.move, hint.profit, hint.reason)
    found = bots.Mistake(0, 1, "plane", hint.move, hint, 5, rating.shortfall)
    built = bots.Mistake(0, 1, "plane", hint.move, plain, 5)
    assert hint.value.parts
    assert (found, hash(found), repr(found)) == (built, hash(built), repr(built))
