"""Whatever is wrong in a form is named in the page's words, and never by a path in the pack."""

from copy import deepcopy

import pytest

from haulage import Refusal
from haulage.logistico.game import load_pack as load_map
from haulage.table.logistico.editor.faults import RULES, read_draft
from haulage.table.talathen.crew_faults import read_setup
from haulage.talathen.campaign import Campaign, load_pack
from tests.sheets.test_places import PATH

WRONG = {int: [-1, None, 10**7, 1.5], str: ["a\x07", "x" * 1001]}


def planted(data):
    """Copies of the data, each with one wrong value. Of a list, only the first item gets one."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data[:1])):
            for wrong in planted(data[key]):
                (copy := deepcopy(data))[key] = wrong
                yield copy
    else:
        yield from WRONG.get(type(data), ())


def test_a_fault_in_any_field_of_the_crew_form():
    pack = load_pack()
    for setup in planted(pack.start.written()):
        with pytest.raises(Refusal) as refusal:
            Campaign(pack, read_setup(setup, pack), seed=1)
        assert not PATH.search(str(refusal.value))


def test_a_fault_in_any_field_of_the_editor():
    pack = load_map().written()
    rules = {key: pack["rules"][key] for key in (*RULES, "income")}
    for fields in planted({"name": "Mine", "about": "", "rules": rules}):
        with pytest.raises(Refusal) as refusal:
            read_draft({"map": pack["map"]} | fields)
        assert not PATH.search(str(refusal.value))
