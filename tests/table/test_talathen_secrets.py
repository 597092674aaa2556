"""Two campaigns that differ only in what is hidden give each player identical responses."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from haulage import talathen
from haulage.talathen.notation import write_order
from haulage.talathen.orders import Deal
from haulage.talathen.phases.replenish import decks
from tests.pictures import plain, upload
from tests.table.twins import timeless
from tests.talathen.random_play import play_on

REPORTS = (None, "cards", "recap", "report", "log", "handover", "economy")


def with_other_secrets(game, chance):
    """The same moves, but every card that is never turned up is another of its deck."""
    steps, moves, swapped = list(game.steps()), list(game.moves), set()
    revealed = {(s.after.round, world) for s in steps for world in s.after.now.revealed}
    for number, (order, before, after, _) in enumerate(steps):
        if not isinstance(order, Deal):
            continue
        left = {deck: list(Counter(cards).elements()) for deck, cards in decks(after).items()}
        for pile in left.values():
            chance.shuffle(pile)
        hands = dict(order.hands)
        for world, (top, *rest) in order.hands.items():
            if world != "local" and (before.round, world) not in revealed:
                others = [(left[before.pack.card[key].deck] or [key]).pop() for key in rest]
                hands[world] = (top, *others)
                swapped |= {(world, key) for key in (*rest, *others)}
        moves[number] = write_order(replace(order, hands=hands))
    return moves, sorted(swapped)


def with_pictures(server, gm, cards):
    """Give each card a picture of its own, and tell the digests."""
    for number, card in enumerate(cards):
        upload(server, gm, "card", card, plain("red", (number + 1, 1))).raise_for_status()
    dialog = server.http.post(f"/t/{gm}/talathen", json={"dialog": "pictures"}).text
    digests = set(re.findall(r"/picture/(\w+)", dialog))
    assert len(digests) == len(cards)
    return sorted(digests)


def responses(server, token, tries, digests):
    """All that a viewer's page can ask for."""
    http, route = server.http, f"/t/{token}/talathen"
    answers = [http.get(path) for path in (f"/t/{token}", f"/api/seats/{token}", f"{route}/ledger")]
    answers += [http.get(f"/api/seats/{token}/record"), http.get(f"{route}/dispatch")]
    answers += [http.post(route, json={"dialog": name, "log_pages": 99}) for name in REPORTS]
    answers += [http.post(route, json={"dialog": "pictures"}), http.get(f"{route}/print")]
    answers += [http.get(f"{route}/picture/{digest}") for digest in digests]
    answers += [http.get(f"{route}/screen"), http.post(route, json={"screen": {"played": 0}})]
    for world, card in tries:
        answers += [http.post(route, json={"dialog": "world", "about": world})]
        answers += [http.post(f"{route}/prompt", json={"line": f"buy {card[:4]}"})]
        answers += [http.post(route, json={"dialog": "card", "about": card})]
        answers += [server.move(token, f"buy {card} from {world}")]
    with server.following(token) as socket:
        push = socket.recv(timeout=30)
    return [
        push,
        *((each.status_code, timeless(each.text.replace(token, ""))) for each in answers),
    ]


@pytest.mark.slow
@settings(max_examples=4, phases=[Phase.generate])  # Shrinking would take minutes.
@given(st.integers(0, 2**32), st.integers(8, 80), st.randoms(use_true_random=True))
def test_what_is_hidden_changes_no_response(server, seed, length, chance):
    game = talathen.new_campaign(seed, players=["Ann", "Bo"])
    while len(game.moves) < length:
        play_on(game, chance)
    others, swapped = with_other_secrets(game, chance)
    assume(swapped)
    cards = sorted({card for _, card in swapped})
    # Each is face down in one twin, and so on offer there if a request were to look.
    goods = [card for card in cards if card in game.pack.goods][::2]
    seen, gms = [], []
    for moves, notes in ((game.moves, "Bo is the traitor."), (others, "Ann is.")):
        tokens = server.open(game.record() | {"moves": list(moves)})  # with a seed of its own
        gm, route = tokens["host"], f"/t/{tokens['host']}/talathen"
        server.http.post(f"/t/{gm}/notes", json={"notes": notes})
        server.http.post(f"{route}/back", json={"version": length, "played": length - 1})
        assert server.move(gm, moves[-1]).status_code == 200
        if goods:
            server.move(gm, f"request {', '.join(goods[:8])}: Raid").raise_for_status()
        digests = with_pictures(server, gm, cards[:8])
        viewers = (*tokens["seats"], tokens["watch"])
        seen.append([responses(server, token, swapped[:2], digests) for token in viewers])
        gms.append(server.http.get(f"{route}/ledger").text)
        assert notes in server.http.get(f"/t/{gm}").text
    assert seen[0] == seen[1]
    assert gms[0] != gms[1]
