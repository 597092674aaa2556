"""A pack: a map, the numbers of the rules, and drawing data."""

from functools import cached_property
from typing import Self

from pydantic import model_validator

from haulage.core.faults import Fault
from haulage.core.refusal import Refusal
from haulage.core.schema import Model, Name, Text, require_none
from haulage.core.words import quoted
from haulage.logistico.board import Board
from haulage.logistico.chart import Chart
from haulage.logistico.map import Map
from haulage.logistico.rules import Rules


class Pack(Model):
    name: Name = "Unnamed map"
    about: Text = ""
    map: Map
    rules: Rules = Rules()
    drawing: Chart = Chart()

    @cached_property
    def board(self) -> Board:
        return Board(self.map, self.rules.actions, self.drawing)

    def island_name(self, island: str) -> str:
        drawn = self.drawing.islands.get(island)
        return drawn.name if drawn and drawn.name else island

    def with_rules(self, changes: dict[str, object]) -> "Pack":
        merged = self.rules.written()
        for key, new in changes.items():
            old = merged.get(key)
            merged[key] = old | new if isinstance(old, dict) and isinstance(new, dict) else new
        rules = Rules.read(merged, "rules")
        return Pack(
            name=self.name, about=self.about, map=self.map, rules=rules, drawing=self.drawing
        )

    @model_validator(mode="after")
    def _draw_only_the_map(self) -> Self:
        require_none(
            f"drawing.{key} names {quoted(stray)}, which is not on the map."
            for key, drawn, known in (
                ("islands", self.drawing.islands, set(self.map.islands)),
                ("places", self.drawing.places, {*self.map.areas, *self.map.seas}),
            )
            for stray in drawn
            if stray not in known
        )
        return self

    @model_validator(mode="after")
    def _stand_on_the_photo(self) -> Self:
        chart = self.drawing
        if chart.photo:
            if not (chart.size and chart.points(self.map.areas + self.map.seas)):
                raise Refusal('drawing.photo needs a "size", and an "at" for every place.')
            off = chart.off_the_canvas()
            require_none(
                Fault.at("drawing.places", f"{quoted(place)} lies off the photo.") for place in off
            )
        return self
