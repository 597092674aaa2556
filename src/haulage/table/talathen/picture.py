"""Talathen's picture: a built-in card of each dealt deck, before the trade map's worlds."""

from functools import cache

from markupsafe import Markup

from haulage.table.web.rendering import render
from haulage.talathen.campaign import load_pack
from haulage.talathen.card_words import card_passages
from haulage.talathen.cards import DEALT_DECKS


@cache
def picture() -> Markup:
    """Markup, for a page that has `talathen/picture.css`."""
    pack = load_pack()
    cards = [next(card for card in pack.cards if card.deck is deck) for deck in DEALT_DECKS]
    faces = [(card, card_passages(pack, card)) for card in cards]
    return Markup(render("talathen/picture.html", faces=faces))
