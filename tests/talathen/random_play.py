"""Orders at random: those that the GM's view offers, and wild ones."""

from contextlib import suppress

from haulage import Refusal
from haulage.core.identity_cache import cached_by_identity
from haulage.talathen import GM
from haulage.talathen.notation import ORDERS


@cached_by_identity(1, lambda game: (game._state,))
def gm_view(game):
    """The GM's view, made once for each state. It costs far more than an order does."""
    return game.view(GM)


def way_forward(view):
    """An order that the rules must accept, and that brings the round nearer its end."""
    for key, officer in view.officers.items():
        if officer.choice:
            return f"decline {key}"
    verbs = {"planned": "run", "failed": "despair", "despairing": "accept"}
    waiting = [f"{verbs[run.stage]} {key}" for key, run in view.runs.items() if run.stage in verbs]
    return waiting[0] if waiting else "next"


def offered(view):
    """Orders that the view says are legal."""
    for key, officer in view.officers.items():
        yield from (f"{action} {key}" for action in officer.actions)
        if choice := officer.choice:
            yield from (f"produce {resource} by {key}" for resource in choice.resources)
            for quote in choice.quotes:
                if quote.credits <= view.treasury:
                    yield f"pay {key} {'on ' + quote.resource if quote.resource else ''}"
    for key, market in view.markets.items():
        for card in market.cards:
            for who in card.buyers:
                yield f"buy {card.key} from {key} {who and 'as ' + who} {choosing(card)}"
    yield from (f"fulfil {each.card.key}" for each in view.contracts if each.can_fulfil)
    yield from (f"spend {card.key} {choosing(card)}: a raid" for card in view.staff)
    yield from (f"done {number}" for number in view.reminders)
    yield from (f"use {request.number}" for request in view.requests if request.held)
    yield from about_fighters(view)
    if view.phase == "staff":
        yield from (f"hand {card.key}" for card in view.stockpile)
        yield from (f"meet {request.number}" for request in view.requests if request.at_hand)


def about_fighters(view):
    """The legal orders that a fighter commander brings with them."""
    if view.offered is None:
        yield from (f"offer {free} {key}" for key, free in view.can_offer.items())
    escort = ", ".join(f"{spare} {key}" for key, spare in view.spare_fighters.items() if spare)
    if view.offered and escort:
        free = zip(view.can_be_sent, view.free_worlds[::-1], view.free_ships, strict=False)
        yield from (f"send {who} to {world} in {ship} with {escort}" for who, world, ship in free)
    for key, run in view.runs.items():
        if run.asked:
            yield from (f"refuse {key}", f"reroll {key}")
        elif (
            view.fighter_commander
            and run.stage == "despairing"
            and run.escort
            and not run.free_rerolls
        ):
            yield f"ask {key}"


def choosing(card):
    """The last of the options for each thing that a card leaves to be chosen."""
    if not card.picks or not all(pick.options for pick in card.picks):
        return ""
    return "choosing " + ", ".join([*pick.options][-1] for pick in card.picks)


def play_on(game, chance):
    """One order of any kind."""
    view, draw = gm_view(game), chance.random()
    if draw < 0.5:
        with suppress(Refusal):
            game.play(wild(view, chance))
    else:
        legal = list(offered(view))
        game.play(chance.choice(legal) if legal and draw < 0.85 else way_forward(view))


def wild(view, chance):
    """An order that may well be refused."""

    def any_of(options):
        return chance.choice([*options] or ["nobody"])

    who, world, player = any_of(view.characters), any_of(view.markets), any_of(view.players)
    ship, squadron, resource = any_of(view.ships), any_of(view.squadrons), any_of(view.resources)
    title = f"Raid {chance.randrange(10**6)}"
    number, yes = chance.randint(-2, 4), any_of(["yes", "no"])
    if view.can_be_sent and chance.random() < 0.8:
        return f"send {who} to {world} in {ship} with {max(number, 1)} {squadron}"
    if chance.random() < 0.15:
        change = any_of(
            [
                f"adjust treasury by {number}",
                f"adjust stockpile of {resource} by {number}",
                f"adjust fighters of {squadron} by {number}",
                f"adjust free of {squadron} to {yes}",
                f"adjust captured of {who} to {yes}",
                f"adjust held of {ship} to {yes}",
                f"adjust name of {who} to Alias {number}",
                f"adjust player-name of {player} to Guest {number}",
                f"adjust ship-name of {ship} to Hull {number}",
                f"adjust squadron-name of {squadron} to Wing {number}",
                f"adjust handed of {resource} by {number}",
                f"adjust fighter-commander to {player}",
                f"adjust fighter-commander to {any_of([player, 'none'])}",
                f"adjust holder of director to {who}",
                f"recruit Hand {number} mental yg smuggling yg for {player}",
                any_of([f"dismiss {who}", f"scrap {ship}"]),
            ]
        )
        return f"{change}: the war goes on"
    return any_of(
        [
            f"reroll {any_of(view.runs)}",
            f"invest {who} with ^p = S triumph T",
            f"buy {any_of(view.goods)} from {world}",
            f"donate {number} from {player}",
            f"hand {number} credits",
            f"hand {resource} from {player}",
            f"keep {resource}",
            f"{any_of(ORDERS)} {who}",
            f"request {number} {resource}, {any_of([*view.goods, 'credits'])}: {title}",
            f"request {resource}: {title}",
            f"{any_of(['meet', 'use', 'drop'])} {any_of(each.number for each in view.requests)}",
            f"offer {any_of([f'{number} {squadron}', 'none'])}",
            f"{any_of(['ask', 'refuse'])} {any_of(view.runs)}",
            "close",
            "launch",
        ]
    )
