"""What `haulage check` says of a pack or a game: what it holds, and what is unwise in it."""

from collections.abc import Iterator

from haulage.core.refusal import Refusal
from haulage.core.schema import repeats
from haulage.core.words import counted, listed, quoted
from haulage.logistico.deal import require_enough_cards
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Vehicle
from haulage.logistico.setup import Setup


def pack_summary(pack: Pack) -> dict[str, int]:
    map = pack.map
    return {
        "islands": len(map.islands),
        "areas": len(map.areas),
        "airfields": len(map.airfields),
        "sea_spaces": len(map.seas),
        "area_cards": len(map.cards),
        "income_rows": len(pack.rules.income),
    }


def pack_warnings(pack: Pack) -> Iterator[str]:
    map, board = pack.map, pack.board
    served = {*map.airfields, *(area for _, area in map.shores)}
    for area in map.areas:
        if area not in served and not board.links(Vehicle.TRUCK, area):
            yield f"No vehicle can get to the area {quoted(area)}."
    for sea in map.seas:
        if not board.links(Vehicle.BOAT, sea):
            yield f"No lane leads to the sea space {quoted(sea)}."
    for island, areas in map.islands.items():
        if set(areas).isdisjoint(map.airfields):
            yield f"The island {quoted(island)} has no airfield: its cards start a plane anywhere."
    for players in range(pack.rules.fewest_players, pack.rules.most_players + 1):
        try:
            require_enough_cards(pack, players)
        except Refusal as refusal:
            yield str(refusal)


def setup_warnings(setup: Setup) -> Iterator[str]:
    if shared := repeats(card for player in setup.players for card in player.cards):
        cards = counted(len(shared), "bonus card is", "bonus cards are")
        yield f"{cards} dealt more than once: {listed(map(quoted, shared))}."
