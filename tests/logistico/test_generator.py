import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haulage import bots, catalog
from haulage.core.json_files import format_json, parse_json
from haulage.core.refusal import Refusal
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.drawing.misfits import misfits
from haulage.logistico.game import dealt
from haulage.logistico.generator import generate
from haulage.logistico.pieces import Vehicle
from tests.cli.running import answer, haulage

SHAPES = {"standard": (5, 36, 26), "small": (3, 12, 12)}  # islands, areas and cards (L1, L4)


@pytest.mark.slow
@pytest.mark.parametrize("size", SHAPES)
@settings(max_examples=6, deadline=None, derandomize=True)
@given(seed=st.integers(0, 999_999_999))
def test_every_generated_map_passes_check_and_is_drawn_true(size, seed):
    pack = generate(seed, size)
    file = format_json(catalog.PACKS["logistico"].written(pack)).encode()
    assert catalog.examine(parse_json(file)).warnings == []
    map = pack.map
    assert (len(map.islands), len(map.areas), len(map.cards)) == SHAPES[size]
    assert size == "small" or all(6 <= len(areas) <= 8 for areas in map.islands.values())  # L2
    assert sorted(map.island_of[airfield] for airfield in map.airfields) == sorted(map.islands)
    by_highway = {map.airfields[0]}
    for _ in map.highways:
        by_highway |= {end for pair in map.highways if by_highway & set(pair) for end in pair}
    assert by_highway >= set(map.airfields)
    assert set(pack.board.routes(Vehicle.TRUCK, map.areas[0])) == set(map.areas)
    assert misfits(lay_out(pack)) == ([], {})


def test_maps_differ_in_their_links_whatever_their_places_are_called():
    def fingerprint(pack):
        map, board = pack.map, pack.board
        roads = sorted(sorted(board.links(Vehicle.TRUCK, area).values()) for area in map.areas)
        seas = sorted((len(board.links(Vehicle.BOAT, s)), len(board.reach(s))) for s in map.seas)
        return str((roads, seas))

    assert len({fingerprint(generate(seed, "small")) for seed in range(8)}) == 8


def test_bots_deliver_on_a_generated_map_until_few_discs_are_left():
    game = dealt(generate(0, "small"), ["Ann", "Bo", "Cleo"], 1)
    while not game.over:
        game.play(bots.greedy(game.view(game.seat), 0))
    assert len(game.view().demands) <= 3


def test_the_command_saves_the_same_map_for_the_same_seed_and_overwrites_nothing(tmp_path):
    file = tmp_path / "map.json"
    assert answer("generate", file, "--seed", 0, "--size", "small")["contents"]["areas"] == 12
    assert catalog.PACKS["logistico"].load(file) == generate(0, "small")
    saved = file.read_bytes()
    again = haulage("generate", file, "--size", "small")
    assert (again.returncode, "--force" in again.stderr, file.read_bytes()) == (2, True, saved)


def test_an_unknown_size_is_refused():
    with pytest.raises(Refusal, match="The sizes are standard and small"):
        generate(1, "huge")
