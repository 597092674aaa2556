"""Our own drawings, for the cards and characters that have no picture."""

from xml.etree import ElementTree

import pytest

from haulage.printing.emblems import badge, emblem
from haulage.talathen.campaign import load_pack
from haulage.talathen.cards import Kind


def test_each_built_in_card_has_a_small_emblem_that_differs_in_more_than_its_backdrop():
    drawn = [str(emblem(card.name, card.kind)) for card in load_pack().cards]
    paths = map(ElementTree.fromstring, drawn)
    assert len({(frame.get("d"), figure.get("d")) for frame, *_, figure in paths}) == len(drawn)
    assert max(map(len, drawn)) < 900


def test_each_kind_has_a_frame_of_its_own():
    frames = {ElementTree.fromstring(str(emblem("Tea", kind)))[0].get("d") for kind in Kind}
    assert len(frames) == len(Kind)


@pytest.mark.parametrize(
    ("name", "initials"),
    [("Kel", "K"), ("zoë van Dijk", "ZD"), ("<b>", "<"), ('Jo "Ace" Ré', "JR")],
)
def test_a_badge_bears_the_initials(name, initials):
    assert ElementTree.fromstring(str(badge(name))).findtext("text") == initials
