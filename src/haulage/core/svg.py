"""A small SVG builder. Every value is escaped, so users' text stays text."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

Value = str | int | float | None


@dataclass(frozen=True, slots=True)
class Element:
    """Finished markup. Only `element` makes one."""

    _markup: str

    def __str__(self) -> str:
        return self._markup

    def __html__(self) -> str:
        """Tells a template that this is escaped already."""
        return self._markup


def element(tag: str, *children: Element | str | None, **attributes: Value) -> Element:
    """`class_` is written `class`, and `data_place` is `data-place`. None is left out."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(_text(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    inner = "".join(
        escape(child) if isinstance(child, str) else str(child)
        for child in children
        if child is not None
    )
    return Element(f"<{tag}{written}>{inner}</{tag}>" if inner else f"<{tag}{written}/>")


def points(corners: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{_text(x)},{_text(y)}" for x, y in corners)


def _text(value: str | float) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)
