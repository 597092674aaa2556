"""The symbols and figures of Logistico's log say what the referee's events say."""

import re
from html import unescape

import pytest

from haulage import bots, logistico
from haulage.logistico.drawing import icons
from haulage.logistico.events import Paid
from haulage.table.logistico import log
from haulage.table.web.rendering import render
from tests.logistico.positions import position, record
from tests.table.test_updates import Page

COLOUR = "(white|grey|black|red|orange|yellow|green|blue|purple)"
PHRASES = {
    "(?:sails|flies|drives) to": "go",
    f"loads {COLOUR}": r"load good-\1",
    f"leaves {COLOUR}": r"unload good-\1",
    f"delivers {COLOUR}": r"disc-\1 delivered",
    rf"gives {COLOUR} to the (\w+)": r"unload good-\1 \2",
    rf"takes {COLOUR} from the (\w+)": r"load good-\1 \2",
    "shows the card": "card",
    "is sold": "sold",
    "rests": "rest",
}


def drawn_lines(past, **options):
    """Each line as a page has it, the oldest first: its symbols, label, figure and sentence."""
    markup = render("logistico/log_entry.html", move=0, lines=log.move_lines(past, **options))

    def text(pattern, line):
        return unescape(re.search(pattern, line)[1])

    return [
        (
            re.findall('#symbol-(.*?)"', line),
            text("<bdi>(.*?)<", line),
            int(text("([-−+0-9]+)</b>", line).replace("−", "-")),
            text('"sentence">(.*?)<', line),
        )
        for line in reversed(markup.split("<details")[1:])
    ]


def symbols_told(events):
    """The symbols that a turn's sentences call for."""
    told = events[0].text
    causes = (each.cause for each in events[1:] if "delivery" in each.cause)
    phrases = [
        (found.start(), found.expand(symbols))
        for phrase, symbols in PHRASES.items()
        for found in re.finditer(phrase, told)
    ]
    names = [events[0].vehicle]
    for _, symbols in sorted(phrases):
        names += symbols.split()
        if "delivered" in symbols and next(causes) == "bonus delivery":
            names.append("card")
    return names + [f"good-{each}" for each in re.findall(COLOUR, told.partition("is sold")[2])]


def check_move(game, entry):
    """Check a move's lines, and return the symbols in them."""
    before, after = game.view(played=entry.move), game.view(played=entry.move + 1)
    lines = drawn_lines(after.history[-1])
    assert " ".join(line[3] for line in lines) == " ".join(each.text for each in entry.events)

    (symbols, name, net, _), *closing = lines
    turn = entry.events[: len(entry.events) - len(closing)]
    assert (symbols, name) == (symbols_told(turn), game.names[before.due.seat])
    assert net == sum(each.amount for each in turn if isinstance(each, Paid))

    gained = dict.fromkeys(game.names, 0) | {name: net}
    for symbols, name, fee, _ in closing[:-1]:
        cargo = after.players[game.names.index(name)].cargo.values()
        assert symbols == ["storage", *(f"good-{good}" for hold in cargo for good in hold)]
        gained[name] += fee
    for was, now in zip(before.players, after.players, strict=True):
        assert now.money - was.money == gained[now.name]

    if after.over:
        most = max(player.money for player in after.players)
        winners = ", ".join(player.name for player in after.players if player.money == most)
        assert closing[-1][:3] == (["winner"], winners, most)
    elif after.round > before.round:
        symbols = ["round", *["last"] * after.final, "delivered"]
        assert closing[-1][:3] == (symbols, str(after.round), 6 + 2 * after.round)
    else:
        assert not closing
    return {symbol for line in lines for symbol in line[0]}


@pytest.mark.slow
def test_every_line_of_many_games_agrees_with_the_events_and_has_its_art():
    seen = {"hint"}
    for seed in range(16):
        game = logistico.new_game(["Ann", "<Bo>", "Cleo", "Dev", "Eve"][: 2 + seed % 4], seed=seed)
        while not game.over:
            bot = bots.random if game.seat == seed % 3 else bots.greedy
            game.play(bot(game.view(game.seat)))
        seen = seen.union(*(check_move(game, entry) for entry in game.log()))
    art = render("logistico/symbols.html", icons=icons, pack=game.view().pack)
    assert seen == set(re.findall('id="symbol-(.*?)"', art))


def test_two_like_steps_are_two_symbols_and_only_one_of_them_delivers():
    move = "load red n1, load red n1, move s2, move s3, unload red e3, unload red e3"
    goods, demands = {"n1": ["red", "red"]}, {"e3": "red"}
    game = position(boat="s1", goods=goods, demands=demands, cards=["e3"], moves=[move])
    [(symbols, _, net, sentence)] = drawn_lines(game.view().history[0], hinted=True)
    assert " ".join(symbols) == (
        "boat load good-red load good-red go disc-red delivered card unload good-red hint"
    )
    assert net == 14 - 12  # a delivery with a card in round 1 (L21), and six actions (L14)
    assert sentence.endswith("With a hint.")


def test_a_move_is_drawn_anew_after_a_take_back(server):
    tokens = server.open(record(moves=["rest"]))
    ann, bo = tokens["seats"]
    page = Page(server, tokens["watch"], "logistico")
    assert "#symbol-rest" in page.refresh()["parts"]["log-latest"]
    for token, action, body in ((ann, "take-back", {}), (bo, "answer", {"agree": True})):
        server.http.post(f"/t/{token}/logistico/{action}", json={"move": 0} | body)
    server.move(ann, "move e1").raise_for_status()
    assert re.findall('#symbol-(.*?)"', page.refresh()["parts"]["log-latest"]) == ["plane", "go"]
