"""Each claim of a hint's reason, tried against the position with the referee's own steps."""

import re
from collections import Counter, defaultdict
from itertools import permutations

from haulage import bots
from haulage.logistico.events import Cause
from haulage.logistico.notation import Give, Load, Show, Take, Unload
from haulage.logistico.options import journeys, legal_steps, objection, tried
from haulage.logistico.pieces import Colour, Vehicle
from haulage.logistico.round import pass_on
from haulage.logistico.steps import take_step, take_steps
from haulage.logistico.view import own_turn

GOAL = "(?P<card>your bonus card at )?(?P<target>{place})"
PURPOSE = (
    f" for (?:the (?P<relay>boat|plane|truck) to take to )?{GOAL}(?: (?P<when>this|next) round)?"
)
PHRASES = {
    "delivers": "delivers {colour} to {area}(?P<card> with your bonus card)? for {amount}",
    "shows": "shows your bonus card at {area} for {amount}",
    "loads": f"loads {{colour}}(?:{PURPOSE})?",
    "takes": f"takes {{colour}} from the {{other}}(?:{PURPOSE})?",
    "gives": f"gives {{colour}} to the {{other}}(?:{PURPOSE})?",
    "carries": f"carries {{colour}} on{PURPOSE}",
    "leaves": "leaves {colour} at {area}(?P<saving> to save its storage)?",
    "prepares": f"gets ready to take {{colour}} from {{area}} to {GOAL}",
    "sells": "is sold for {amount}, "
    "(?:(?P<last>as this is its last turn)|rather than act in every round)",
    "travels": "(?P<verb>sails to|flies to|drives to|ends where it began, at) {area}"
    "(?P<must>, as it must act or be sold)?",
    "rests": "rests(?P<idle>, as it can earn nothing this turn)?",
}


def false_claims(view, hint, phrases=PHRASES, judge=None):
    """The phrases of a reason that are false, or that this cannot read."""
    judge = (judge or Judge)(view, hint.move)
    false = [] if judge.turn.profit == hint.profit else ["the profit"]
    rest = hint.reason
    while rest:
        kind, found = _first_phrase(rest, phrases, judge.ids)
        if not found:
            return [*false, rest]
        said = {key: judge.ids.get(word, word) for key, word in found.groupdict().items()}
        if not getattr(judge, kind)(**said):
            false.append(found[0])
        rest = rest[found.end() :]
    return false


def _first_phrase(text, phrases, names):
    place = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    words = {
        "place": place,
        "area": f"(?P<area>{place})",
        "colour": f"(?P<colour>{'|'.join(Colour)})",
        "other": f"(?P<other>{'|'.join(Vehicle)})",
        "amount": r"(?P<amount>\d+)",
    }
    for kind, phrase in phrases.items():
        if found := re.match(f"{phrase.format(**words)}(?:$|, | and )", text):
            return kind, found
    return None, None


class Judge:
    """One method for each kind of phrase, which says whether it is true of a move."""

    def __init__(self, view, move):
        self.view, self.start = view, own_turn(view)
        self.turn = take_steps(self.start, move.steps)
        self.after, _ = pass_on(bots.preview(view, move), view.due)
        board, layout = view.pack.board, view.pack.map
        self.ids = {board.name(place): place for place in layout.areas + layout.seas}
        self.untold, self.promised = list(move.steps), defaultdict(list)
        self.saved = Counter()

    def delivers(self, colour, area, card, amount):
        cause = Cause.BONUS_DELIVERY if card else Cause.DELIVERY
        return (
            self.view.demands[area] == colour and (cause, int(amount), area) in self.turn.earnings
        )

    def shows(self, area, amount):
        return (Cause.SHOWN_CARD, int(amount), area) in self.turn.earnings

    def loads(self, colour, **goal):
        return self._did(Load, colour) and self._holds(self.turn.vehicle, colour, **goal)

    def takes(self, colour, other, **goal):
        return self._did(Take, colour, other) and self._holds(self.turn.vehicle, colour, **goal)

    def gives(self, colour, other, **goal):
        return self._did(Give, colour, other) and self._holds(Vehicle(other), colour, **goal)

    def carries(self, colour, **goal):
        return colour in self.start.aboard and self._holds(self.turn.vehicle, colour, **goal)

    def leaves(self, colour, area, saving):
        before, after = (each.goods.get(area, ()).count(colour) for each in (self.start, self.turn))
        stored, storing = (
            sum(goods.count(colour) for goods in each.cargo.values())
            for each in (self.start, self.turn)
        )
        self.saved[colour] += bool(saving)
        saves = self.turn.rules.storage and stored - storing >= self.saved[colour]
        return after > before and (saves or not saving)

    def prepares(self, colour, area, card, target):
        before, after = (_distance(each, area) for each in (self.start, self.turn))
        if colour not in self.after.goods.get(area, ()) or not self._wants(target, colour, card):
            return False
        turn = self._next(self.turn.vehicle)
        nearer = after is not None and (after < before or after == 0)
        return nearer and turn and _can_ever(turn, Load(Colour(colour), area), area, target)

    def sells(self, amount, last):
        sold = (Cause.SALE, int(amount), None) in self.turn.earnings
        return sold and bool(last) == self.view.final

    def travels(self, verb, area, must):
        own = {"boat": "sails to", "plane": "flies to", "truck": "drives to"}[self.turn.vehicle]
        fits = verb == own if area != self.start.place else verb.startswith("ends")
        return fits and area == self.turn.place and (not must or self.turn.vehicle != "plane")

    def rests(self, idle):
        return not self.turn.actions and not (idle and any(_first_earnings(self.start)))

    def _did(self, kind, colour, other=None):
        for step in self.untold:
            if isinstance(step, kind) and (step.colour, getattr(step, "vehicle", None)) == (
                colour,
                other,
            ):
                self.untold.remove(step)
                return True
        return False

    def _wants(self, target, colour, card):
        return self.after.demands.get(target) == colour and bool(card) == (
            target in self.after.cards
        )

    def _holds(self, holder, colour, relay, card, target, when):
        if colour not in self.turn.cargo[holder] or not target:
            return colour in self.turn.cargo[holder]
        places, colour = self.after.players[self.view.seat].places, Colour(colour)
        if holder not in places or not self._wants(target, colour, card):
            return False
        if when:
            turn, jobs = self._next(holder), self.promised[holder]
            jobs.append(Unload(colour, target))
            in_time = turn and turn.start.round == self.view.round + (when == "next")
            return in_time and any(_can_take(turn, order) for order in permutations(jobs))
        turn, pickup = self._next(relay or holder), relay and Take(colour, holder)
        return turn and _can_ever(turn, pickup, places[holder], target)

    def _next(self, vehicle):
        view = self.after
        while view.due and view.due != (view.seat, vehicle):
            view, _ = pass_on(view, view.due)
        return view.due and own_turn(view)


def _first_earnings(plane):
    """What a plane earns by each first delivery or card that it could get to, before its costs."""
    for arrival in journeys(plane):
        pickups = [step for step in legal_steps(arrival) if isinstance(step, Load | Take)]
        for laden in (arrival, *tried(arrival, pickups)):
            for there in journeys(laden):
                steps = [step for step in legal_steps(there) if isinstance(step, Unload | Show)]
                yield from (take_step(there, step).income for step in steps)


def _distance(turn, place):
    if place == turn.place:
        return 0
    routes = turn.board.routes(turn.vehicle, turn.place)
    near = [routes[stop].actions for stop in routes if turn.board.together(stop, place)]
    return min(near, default=None)


def _can_ever(turn, pickup, source, target):
    """Whether there is a way, and in the last round whether one turn is enough for it."""
    if turn.start.final:
        unload = Unload(turn.demands[target], target)
        return _can_take(turn, [pickup, unload] if pickup else [unload])
    return None not in (_distance(turn, source), _distance(turn, target))


def _can_take(turn, steps):
    """Whether a legal turn has these steps in this order, with any travel between them."""
    if not steps:
        return any(not objection(end) for end in journeys(turn))
    return any(
        _can_take(done, steps[1:]) for there in journeys(turn) for done in tried(there, steps[:1])
    )
