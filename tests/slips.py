"""Hypothesis strategies that spoil a good input: its text, its JSON or its bytes."""

import json
import re
from functools import reduce
from operator import getitem

from hypothesis import strategies as st

NUMBERS = ["0", "-1", "007", "1000000", "1000001", "9" * 30, "9" * 5000, "1e999", "2.5", "nan"]
ODD_DIGITS = ["\N{ARABIC-INDIC DIGIT THREE}", "²", "½", "①", "\N{FULLWIDTH DIGIT SEVEN}", "−1"]
UNSEEN = ["\x1b[2J", *"\0\x85\u200b\u2028\u202e\ufeff\uffff\n\r\t"]
LETTERS = ["\ud800", "\udcff", "İ", "ß", "e\u0301", "\u0301", "🎲", "none", "gm", "credits"]
MARKS = [*" ,;:=\"'\\.*+-^[]{}()<>&|#%", "", "..", '""', "\\u0000", "\\ud800", "[" * 2000]
SCRAPS = st.sampled_from([*NUMBERS, *ODD_DIGITS, *UNSEEN, *LETTERS, *MARKS])
NESTED = reduce(lambda inner, _: [inner], range(40), [])
VALUES = [None, True, 0, 1, 2, -1, 1000, 10**6, 10**6 + 1, 10**400, 0.5, 1e308, float("nan")]
VALUES += ["", "x" * 80, "x" * 2000, [], {}, [[]], [None], {"": {}}, NESTED]
WORD = re.compile(r"\w+|\W")


@st.composite
def mistyped(draw, samples):
    """One of the samples, with a few words changed, added, lost or repeated."""
    words = WORD.findall(draw(st.sampled_from(samples)))
    others = st.sampled_from(samples).flatmap(lambda text: st.sampled_from(WORD.findall(text)))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(words)))
        end = start + draw(st.integers(0, 2))
        if draw(st.integers(0, 4)):
            words[start:end] = [draw(SCRAPS | others)]
        else:
            stretch = "".join(words[start:end])[:50]
            words[start:end] = [stretch * draw(st.sampled_from([2, 45, 900]))]
    return "".join(words)


@st.composite
def misedited(draw, sample):
    """JSON with a few values changed, lost, renamed, repeated or copied from elsewhere."""
    data = json.loads(json.dumps(sample))
    paths = list(_paths(sample))
    for _ in range(draw(st.integers(1, 2))):
        *above, key = path = draw(st.sampled_from(paths))
        try:
            holder, old = reduce(getitem, above, data), reduce(getitem, path, data)
        except (LookupError, TypeError):  # The first change took it away.
            continue
        if not isinstance(holder, dict | list):
            continue
        slip = draw(st.sampled_from(["value", "value", "text", "copy", "lose", "repeat"]))
        if slip == "value":
            holder[key] = json.loads(json.dumps(draw(st.sampled_from(VALUES))))
        elif slip == "text":
            holder[key] = draw(mistyped([str(old)[:200] or "x"]))
        elif slip == "copy":
            alike = [each for each in paths if len(each) == len(path)]
            copied = reduce(getitem, draw(st.sampled_from(alike)), sample)
            holder[key] = json.loads(json.dumps(copied))
        elif slip == "lose":
            del holder[key]
        elif isinstance(holder, list):
            holder += [old] * draw(st.sampled_from([1, 300]))
        else:
            holder[draw(mistyped([key or "x"]))] = holder.pop(key)
    return data


@st.composite
def retuned(draw, sample):
    """JSON with a few edits that keep each value's type, so that most of it is still valid."""
    data = json.loads(json.dumps(sample))
    edits = {}
    for path in _paths(sample):
        old = reduce(getitem, path, sample)
        if isinstance(old, bool):
            edits[path] = st.just(not old)
        elif isinstance(old, int) and len(path) > 1:  # The outer numbers are versions.
            edits[path] = st.sampled_from([old + 1, old + 2, 2 * old + 5, max(old - 1, 0), 1000])
        elif path[-1] in ("text", "about") and isinstance(old, str):
            edits[path] = mistyped(["Café Rations, for 2"])
    for path in draw(st.lists(st.sampled_from(list(edits)), min_size=1, max_size=3)):
        reduce(getitem, path[:-1], data)[path[-1]] = draw(edits[path])
    return data


@st.composite
def damaged(draw, content):
    """A file with a stretch overwritten or lost, or cut short."""
    start = draw(st.integers(0, len(content)))
    lost = draw(st.sampled_from([0, 1, 4, 100, len(content)]))
    return content[:start] + draw(st.binary(max_size=4)) + content[start + lost :]


def _paths(value, *path):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from _paths(value[key], *path, key)
