"""A numbered die stands for the despair die."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from haulage.talathen.despair_die import numbered_die


def numbers(span):
    first, _, last = span.partition("–")
    return list(range(int(first), int(last or first) + 1)) if span else []


def test_the_built_in_weights_make_a_d12():
    assert numbered_die([2, 3, 1, 1, 3, 2]) == (12, ["1–2", "3–5", "6", "7", "8–10", "11–12"], "")


@given(st.lists(st.integers(1, 30), min_size=1, max_size=8))
def test_each_number_means_one_thing_and_each_face_keeps_its_chance(weights):
    die = numbered_die(weights)
    faces, again = [numbers(span) for span in die.rolls], numbers(die.again)
    assert [n for face in (*faces, again) for n in face] == list(range(1, die.sides + 1))
    chances = [Fraction(len(face), die.sides - len(again)) for face in faces]
    assert chances == [Fraction(weight, sum(weights)) for weight in weights]
    assert len(again) < die.sides / 2
    assert die.sides in (4, 6, 8, 10, 12, 20, 100) or sum(weights) > 100
