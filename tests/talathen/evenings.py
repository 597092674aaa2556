"""A round that has every moment in it, with the built-in pack or with a big one."""

from haulage import talathen
from haulage.talathen import GM
from haulage.talathen.campaign import from_record
from tests.talathen.campaigns import card

LONG = "of the Most Serene and Exceedingly Distant Outer Marches"
PROSE = "The quartermaster swears that it fell off a freighter, and nobody asks which. " * 6
FATES = ("victory", "escaped", "wounded", "captured")


def built_in():
    game = talathen.new_campaign(3, players=["Ann", "Bo", "Cy", "Di", "Ed"])
    for order in (
        "adjust treasury to 14: savings",
        "request 2 fuel, 1 munitions: Raid on Fraxan",
        "request 2 medical supplies: Field hospital",
        "sign mining stake: a gift",
    ):
        game.play(order)
    return game


def big():
    """20 worlds, 12 characters, 8 assets and 6 requests, all with long names."""
    effect = {"does": ["income by 1"]}
    cards = [card(f"Ore {n} {LONG}", "basic") for n in range(10)]
    cards += [card(f"Crate {n} {LONG}", copies=3, text=PROSE) for n in range(60)]
    cards += [card(f"Stake {n} {LONG}", "rebel", kind="asset", effect=effect) for n in range(8)]
    cards += [card(f"Storm {LONG}", "illicit", kind="event", text=PROSE, effect={"gm": PROSE})]
    risks = ("low", "medium", "high")
    worlds = [
        {"name": f"World {n} {LONG}", "risk": risks[n % 3], "boxes": {"common": 7}}
        for n in range(20)
    ]
    players = [f"Player {n} {LONG}" for n in range(8)]
    ships = [f"Ship {n} {LONG}" for n in range(9)]
    crew = [
        {"name": f"Agent {n} {LONG}", "player": players[n % 8], "rich": True}
        | {"mental": "yyyyggggbbbb", "smuggling": "yyyyyggggbbbbbb"}
        | ({"ship": ships[n - 3]} if n >= 3 else {})
        for n in range(12)
    ]
    despair = [{"name": f"{fate} {LONG}", "fate": fate, "text": PROSE} for fate in FATES]
    pack = {"cards": cards, "worlds": worlds, "local": {"common": 24, "illicit": 1}}
    pack |= {"despair": despair}
    setup = {
        "income": 120,
        "treasury": 12_000,
        "manufacturing": {each["name"]: 2 for each in cards[:10]},
        "stockpile": {each["name"]: 1 for each in cards[10:50] if each["name"][6] in "123"},
        "players": [{"name": name} for name in players],
        "characters": crew,
        "posts": dict(
            zip(("director", "finances", "manufacturing"), (c["name"] for c in crew), strict=False)
        ),
        "ships": [{"name": name, "hold": 3} for name in ships],
        "squadrons": [{"name": "Red", "fighters": 12}],
    }
    game = from_record({"format": 1, "game": "talathen", "pack": pack, "setup": setup}, seed=1)
    keys = list(game.pack.card)
    for n in range(8):
        game.play(f"sign {keys[70 + n]}: a gift")
    for n in range(6):
        game.play(f"request 2 {keys[n]}, 3 {keys[10 + n]}, 1 {keys[60 + n]}: Raid {n} {LONG}")
    for n in range(3):
        game.play(f"adjust counter of Heat {n} {LONG} to 4: the war")
    return game


def round_of(game):
    """Play a round, and give each move once it is made."""
    for order in _orders(game):
        game.play(order)
        yield game.moves[-1]


def _orders(game):
    view = game.view(GM)
    director, finances, manufacturing = view.officers
    yield from ("deal", f"support {director}", f"finance {finances}", f"improve {manufacturing}")
    yield from (f"decline {manufacturing}", "next")
    smugglers = [key for key, each in view.characters.items() if each.ship]
    worlds = list(game.pack.world)[1::2]
    for n, (key, world) in enumerate(zip(smugglers, worlds, strict=False)):
        yield f"send {key} to {world}" + (f" with 1 {next(iter(view.squadrons))}" if n == 1 else "")
    faces = {face.fate: key for key, face in view.despair.items()}
    first, second, third, *others = smugglers
    yield from ("launch", f"run {first}")
    if game.view().runs[first].stage == "failed":
        yield f"despair {first} = {faces['victory']}"
    yield from (f"run {second} = F F T", f"despair {second} = {faces['captured']}")
    yield f"reroll {second} = {faces['wounded']}"
    yield from (f"run {third} = F", f"despair {third} = {faces['captured']}")
    yield from (f"run {key} = S S A" for key in others)
    yield "next"
    for market in ("production", "local"):
        cards = game.view().markets[market].cards
        yield f"buy {next(c.key for c in cards if c.buyers and c.kind == 'goods')} from {market}"
    yield from ("next", f"hand {game.view().stockpile[0].key}, 2 credits", "next", "next")
