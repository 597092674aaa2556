import pickle

import pytest

from haulage import Refusal, catalog, talathen
from haulage.core.faults import Invalid
from haulage.talathen.campaign import load_pack


def test_a_misspelt_key_hides_no_other_fault():
    pack = load_pack().written()
    pack["wrolds"] = pack.pop("worlds")
    pack["cards"][0] = {"name": "Rope", "deck": "comon", "cots": 1}
    with pytest.raises(Refusal) as refusal:
        catalog.examine(pack)
    assert str(refusal.value).splitlines() == [
        '"wrolds" is not a key here. Did you mean "worlds"?',
        'cards[0]: "cots" is not a key here. Did you mean "cost"?',
        "cards[0].deck: This should be 'common', 'illicit', 'rebel' or 'basic', "
        'not the text "comon". Did you mean "common"?',
    ]


def test_a_record_whose_moves_are_misspelt_is_pointed_out():
    record = talathen.new_campaign(seed=1).record()
    record["mvoes"] = record.pop("moves")
    assert catalog.examine(record).warnings == ['The key "mvoes" is ignored. Did you mean "moves"?']


def card(**parts):
    return lambda pack: pack["cards"].append({"name": "Odd", "deck": "rebel", "cost": 1} | parts)


@pytest.mark.parametrize(
    ("spoil", "warning"),
    [
        (lambda pack: pack["local"].update(rebel=100), "some boxes will stay empty (rule"),
        (
            lambda pack: pack["diplomatic_worlds"][0]["boxes"].update(rebel=100),
            "some boxes will stay empty if every diplomatic world is an ally",
        ),
        (lambda pack: pack["worlds"][0].update(boxes={}), "Naboo has no boxes"),
        (lambda pack: pack["start"].update(manufacturing={}), "production pool opens empty"),
        (lambda pack: pack["start"].update(posts={}), "No character holds a post"),
        (lambda pack: pack["start"].update(posts={}, characters=[]), "There is no character"),
        (card(copies=0), "Odd has no copies"),
        (card(kind="immediate"), "Odd has no effect"),
        (card(effect={"fighters": {"squadron": "Embre", "count": 1}}), 'mean "Ember Squadron"'),
    ],
)
def test_what_would_spoil_a_campaign_is_a_warning(spoil, warning):
    spoil(pack := load_pack().written())
    [found] = catalog.examine(pack).warnings
    assert warning in found


def test_a_fault_among_several_parts_has_its_whole_path():
    pack = load_pack().written()
    pack["start"]["characters"][3]["ship"] = "Nowhere"
    with pytest.raises(Invalid) as refusal:
        catalog.examine(pack)
    assert str(refusal.value) == 'start.characters[3]: There is no ship "nowhere".'
    assert [fault.path for fault in refusal.value.faults] == [("start", "characters", 3)]
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)
