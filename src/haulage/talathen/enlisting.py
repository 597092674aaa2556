"""Players, characters, ships and squadrons come and go."""

from typing import assert_never

from haulage.core.refusal import Refusal
from haulage.core.words import counted
from haulage.talathen import orders
from haulage.talathen.books import Books
from haulage.talathen.holds import hold_of
from haulage.talathen.keys import CREDITS, Named
from haulage.talathen.renaming import retarget
from haulage.talathen.setup import MOST_OF_A_KIND, Character, Player, Ship, Squadron
from haulage.talathen.state import OFFICES, STOCKPILE, SUPPLY, purse


def enlist(books: Books, order: orders.Enlistment) -> None:
    member: Named
    match order:
        case orders.Join(name):
            roster, member, what = "players", Player.read({"name": name}), "a player"
        case orders.Recruit(name, mental, smuggling, _, player):
            pools = {"mental": str(mental), "smuggling": str(smuggling)}
            roster, member = "characters", Character.read({"name": name, "player": player} | pools)
            what = f"a character with mental {mental} and smuggling {smuggling}"
        case orders.Acquire(name, size):
            model, hold = ("", size) if isinstance(size, int) else (size, hold_of(size))
            roster, member = "ships", Ship.read({"name": name, "model": model, "hold": hold})
            what = f"a ship{f' ({model})' if model else ''} that holds {hold}"
        case orders.Muster(name, fighters):
            roster, member = "squadrons", Squadron.read({"name": name, "fighters": fighters})
            what = f"a squadron of {counted(fighters, 'fighter')}"
        case _:
            assert_never(order)
    members = getattr(books.state, roster)
    if member.key in members:
        raise Refusal(f"{members[member.key].name} is among the {roster} already.")
    if len(members) >= MOST_OF_A_KIND:
        raise Refusal(f"A campaign has at most {MOST_OF_A_KIND} {roster}.")
    books.set(**{roster: {**members, member.key: member}})
    books.say(f"GM: {member.name} is added, {what}. Reason: “{order.reason}”.")


def discharge(books: Books, order: orders.Discharge) -> None:
    state = books.state
    match order:
        case orders.Remove(player, reason):
            _remove_player(books, player, reason)
        case orders.Dismiss(character, reason):
            _remove(books, "character", character, reason)
            books.set(posts={post: key for post, key in state.posts.items() if key != character})
        case orders.Scrap(ship, reason):
            _remove(books, "ship", ship, reason)
            _part_from_characters(books, "ship", ship)
        case orders.Disband(squadron, reason):
            _remove(books, "squadron", squadron, reason)
            runs = {
                who: run._replace(squadrons=tuple(key for key in run.squadrons if key != squadron))
                for who, run in state.now.runs.items()
            }
            offered = state.now.offered and {
                k: n for k, n in state.now.offered.items() if k != squadron
            }
            books.set_now(runs=runs, offered=offered)
        case _:
            assert_never(order)


def _remove(books: Books, kind: str, key: str, reason: str) -> None:
    members = dict(getattr(books.state, f"{kind}s"))
    books.say(f"GM: {members.pop(key).name} leaves the campaign. Reason: “{reason}”.")
    books.set(**{f"{kind}s": members})
    retarget(books, [kind], key, "")  # No newcomer of that name inherits an asset.


def _remove_player(books: Books, key: str, reason: str) -> None:
    """Their seat stays empty, so that the others keep theirs. Their characters stay."""
    state = books.state
    cards, credits = state.cards_at(purse(key)), state.credits_at(purse(key))
    _remove(books, "player", key, reason)
    _part_from_characters(books, "player", key)
    books.set(
        empty_seats=state.empty_seats | {state.seats.index(key)},
        **{office: None for office in OFFICES if getattr(state, office) == key},
    )
    books.move(cards, purse(key), STOCKPILE, f"The stockpile gets their {books.words(cards)}.")
    books.move({CREDITS: credits}, purse(key), SUPPLY, "Their own credits go with them.")


def _part_from_characters(books: Books, attribute: str, key: str) -> None:
    for who, character in books.state.characters.items():
        if getattr(character, attribute) == key:
            books.amend("characters", who, **{attribute: None})
