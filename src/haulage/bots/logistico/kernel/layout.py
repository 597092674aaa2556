"""The kernel's data: NumPy records of a fixed size, so that a search allocates nothing.

Everything is a small number. Places count the map's areas and then its seas; vehicles and colours
count in the order of their enums. A *stop* is a place where a given vehicle can stand.

A *heap* holds the goods in one area or hold as one integer, with `HEAP_BITS` for the count of each
colour, so that moving a good is a subtraction and an addition.

An *errand* is the search's step: go to a stop by the cheapest route, then do one thing there.
A *node* is an errand after its parent's errands; an *ending* is a node and a last stop.
"""

from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Self, get_type_hints

import numpy as np

from haulage.logistico.rules import MOST_PLAYERS

PLACES = 250
SEATS = MOST_PLAYERS  # `cache.fingerprint` must hold whatever is imported like this.
VEHICLES = 3
COLOURS = 9
ACTION_COUNTS = 21  # the longest cost table
ROUNDS = 200  # the longest income table
HEAP_BITS = 7
MOST_OF_A_COLOUR = 2**HEAP_BITS - 1
USUAL_TURN = 4  # actions
NEAR = 4  # actions: from here on, a place adds nothing to how crowded another is
FAR = 30  # actions: any longer way counts as no way
LONGEST_TRIP = 4 * FAR  # to a good, loading it, to its disc, unloading it
NONE = -1  # no disc, no parent, or the place of a sold vehicle

BOAT, PLANE, TRUCK = range(VEHICLES)
DELIVERY, BONUS, SHOWN = range(3)  # the income table's columns
GO, LOAD, DROP, DELIVER, DELIVER_ON_CARD, SHOW, GIVE, TAKE = range(8)  # the kinds of errand

WAITS = 3  # a planned delivery is made this round, or one or two later
JOBS = 1024  # for each vehicle; a survey overlooks any more
BEAM_ROOM = 512  # nodes for each count of actions
SHORTLIST_ROOM = 1024
LEGS = 64  # for one tour list; a listing overlooks any more
TOURS = 8  # on a tour list
ACTIONS, DELIVERED, WERE_HELD, ON_CARDS = range(0, 64, 16)  # the first bits of `Tour.counts`
DELIVERIES = 64  # a playout notes no more
WORLDS, EVERY_WORLD = 64, -1
HELD, HELD_ROOM = 2 * PLACES, 4  # Prizes count each area's disc and good, then what seats hold.
PRIZES = HELD + SEATS * (VEHICLES + 1) * HELD_ROOM
FEATURES = 144
NEURONS = 64
# The valuation works in whole numbers, which is quick, and gives the same on every processor.
FEATURE_SCALE, WEIGHT_SCALE = 2**10, 2**11

Array = Any  # Numba sees an array, and gives its items as plain numbers.
Int = Annotated[int, np.int64]
Short = Annotated[int, np.int16]
Float = Annotated[float, np.float64]
Flag = Annotated[bool, np.bool_]


if TYPE_CHECKING:  # Without `__getattr__`, so that a misspelt field is still an error.

    class _Fields:
        base: Array
        dtype: np.dtype[Any]

else:

    class _Fields(np.void):
        """Fields as attributes. `np.record` does the same, but takes twenty times as long."""

        __setattr__ = np.void.__setitem__

        def __getattr__(self, name):
            if name not in self.dtype.fields:
                raise AttributeError(name)
            return self[name]


class Record(_Fields):
    """Declares a record: each field is annotated with its type, and then its shape if any."""

    @classmethod
    @cache
    def layout(cls) -> np.dtype[Any]:
        fields: list[tuple[str, Any, tuple[int, ...]]] = []
        for name, hint in get_type_hints(cls, include_extras=True).items():
            kind, *shape = getattr(hint, "__metadata__", [hint])
            if issubclass(kind, Record):  # NumPy forgets to align a subclass of `void`.
                fields.append((f"before_{name}", np.int64, ()))
                kind = kind.layout()
            fields.append((name, kind, tuple(shape)))
        return np.dtype((cls, np.dtype(fields, align=True)))

    @classmethod
    def new(cls, **fields: object) -> Self:
        """A record that is all zero, but for the fields given."""
        record: Self = np.zeros(1, cls.layout())[0]
        for name, value in fields.items():
            setattr(record, name, value)
        return record

    def memory(self) -> Array:
        """The bytes of a record that was made by `new`, and so is the one item of its array."""
        return self.base.view(np.uint8)

    def duplicate(self) -> Self:
        record: Self = self.memory().copy().view(self.dtype)[0]
        return record


class Board(Record):
    """A pack. The tables of ways are indexed by vehicle and by the stop where it stands."""

    areas: Int
    stop_count: Annotated[Array, np.int16, VEHICLES]
    stops: Annotated[Array, np.int16, VEHICLES, PLACES]
    reach_count: Annotated[Array, np.int16, PLACES]
    reach: Annotated[Array, np.int16, PLACES, PLACES]  # the areas served from a stop
    nearest: Annotated[Array, np.int16, VEHICLES, PLACES, PLACES]  # its stops, nearest first
    distance: Annotated[Array, np.int8, VEHICLES, PLACES, PLACES]  # actions to another stop
    gap: Annotated[Array, np.int8, VEHICLES, PLACES, PLACES]  # actions until it touches a place
    berth: Annotated[Array, np.int16, VEHICLES, PLACES, PLACES]  # the stop where it then stands

    costs: Annotated[Array, np.int64, ACTION_COUNTS]
    fares: Annotated[Array, np.float64, 2, LONGEST_TRIP + 1]  # Logi for a trip, by `Style.plans`
    income: Annotated[Array, np.int64, ROUNDS + 1, 3]  # by round, from 1
    holds: Annotated[Array, np.int64, VEHICLES]
    last_round: Int
    most_actions: Int
    actions_in_debt: Int
    load: Int
    unload: Int
    storage: Int
    sale: Int
    last_round_discs: Int
    rotating_start: Flag


class Position(Record):
    seats: Int
    this_round: Int
    final: Flag
    over: Flag
    seat: Int  # whose turn is due,
    vehicle: Int  # and with what
    discs: Int
    money: Annotated[Array, np.int64, SEATS]
    places: Annotated[Array, np.int64, SEATS, VEHICLES]
    cargo: Annotated[Array, np.int64, SEATS, VEHICLES]  # heaps
    aboard: Annotated[Array, np.int64, SEATS, VEHICLES]  # how many goods each of them has
    card_count: Annotated[Array, np.int64, SEATS]
    cards: Annotated[Array, np.int8, SEATS, PLACES]  # A seat's search reads only its own row.
    goods: Annotated[Array, np.int64, PLACES]  # heaps
    demands: Annotated[Array, np.int8, PLACES]


class Style(Record):
    """How a level searches and judges. Amounts of money are shares of the round's delivery."""

    beam: Int  # nodes kept waiting for each count of actions
    shortlist: Int  # endings kept
    alike: Int  # of them, the most that differ only in their last stop
    revisited: Int  # of the judged endings, the best so many are tried again with other last stops,
    revisits: Int  # of which so many are judged,
    revisit_slack: Float  # if they promise at most so much less than the best
    errands: Int  # the most in a turn
    modest: Flag  # take no more actions than a usual turn has
    stride: Int  # the most actions spent on moving between two errands
    stroll: Int  # the most actions spent on moving after the last errand
    slack: Float  # how far a node may promise less than the best ending, and still be tried
    thorough: Flag  # also try detours, drops anywhere, and transfers that gain nothing at once
    plans: Flag  # reckon with relays and the true cost table, and let the valuation judge
    doubt: Float  # the part of the judgement that stays with the rough prices
    certainty: Float  # the part of a future delivery to count on
    next_job: Float  # the part of the best next job to count on
    caution: Float  # the part of the chance that a rival spoils that job, to allow for
    denial: Float  # for taking a disc that a rival surely would,
    hoarding: Float  # and for such a good
    card_worth: Float  # of a card that is not yet shown
    least_job: Float  # jobs that leave less are not surveyed
    vehicle_worth: Float  # Logi
    noise: Float  # Logi, added by the seed to break ties
    seed: Int


class Lineup(Record):
    styles: Annotated[Array, Style, SEATS]


class Weights(Record):
    """The valuation's hidden layer and direct path, by how many own vehicles have moved."""

    hidden: Annotated[Array, np.int16, VEHICLES + 1, NEURONS, FEATURES]
    output: Annotated[Array, np.int16, VEHICLES + 1, NEURONS]
    direct: Annotated[Array, np.int16, VEHICLES + 1, FEATURES]


class Job(Record):
    """A good on the board, and a disc that one vehicle could take it to."""

    stop: Short  # where to load
    source: Short
    colour: Short
    target: Short
    actions: Short  # from loading to unloading
    card: Short  # 1 if the surveying seat holds the target's card


class Offer(Record):
    """The best that could become of a good aboard."""

    survey: Int  # the number of the survey that it holds for
    worth: Float
    target: Short
    handiest: Short  # the best disc for the vehicle itself to go to


class Leg(Record):
    """One delivery in a vehicle's next turn, or the showing of a card."""

    good: Short  # The prizes that it takes. A card is both.
    disc: Short
    stop: Short  # where to load
    target: Short
    end: Short  # the stop where it unloads
    approach: Short  # actions: to the stop,
    carry: Short  # on to the end,
    handling: Short  # for loading and unloading,
    actions: Short  # and in all
    pay: Int
    profit: Int


class Listing(Record):
    """The room to work out one tour list in."""

    vehicle: Int
    start: Int
    count: Int
    legs: Annotated[Array, Leg, LEGS]
    last_leg: Annotated[Array, np.int16, PLACES]  # by target
    near: Annotated[Array, np.int16, JOBS]
    ranking: Annotated[Array, np.int64, TOURS]


class Tour(Record):
    """One leg or two. With one, the other's prizes are the same."""

    good: Short
    disc: Short
    other_good: Short
    other_disc: Short
    counts: Int  # what `Takings` averages besides the profit, packed so as to be added at once
    profit: Int
    willing: Int  # the worlds in which it would be made if it could
    worlds: Int  # and those in which it is


class Takings(Record):
    """The tours that a vehicle makes, on average over the worlds."""

    profit: Float
    actions: Float
    deliveries: Float
    held: Float  # legs that use a good aboard, or show a card
    cards: Float  # legs to the areas on the surveying seat's cards
    idle: Float  # the chance of none


class TourList(Record):
    """A vehicle's best tours for its next turn, the best first."""

    seat: Int
    vehicle: Int
    wait: Int  # how many rounds end before that turn
    key: Int  # a hash of what the tour list was written for
    count: Int
    tours: Annotated[Array, Tour, TOURS]
    takings: Takings


class Forecast(Record):
    """Every vehicle's likely tours, and for each prize the sets of worlds in which it is left."""

    tour_lists: Annotated[Array, TourList, SEATS * VEHICLES]  # in the order of turns
    there: Annotated[Array, np.int64, PRIZES]
    ours: Annotated[Array, np.int64, HELD]  # an own vehicle has taken it
    left: Annotated[Array, np.int64, VEHICLES, HELD]  # by the rivals, when an own vehicle moves


class Survey(Record):
    """One seat's prospects, worked out once for a turn."""

    number: Int
    seat: Int
    moved: Int  # how many of the seat's vehicles will have had this round's turn
    plans: Int
    certainty: Float
    caution: Float
    stranded: Float  # the worth of a good that is going nowhere
    pay: Annotated[Array, np.float64, WAITS, 2]  # for a delivery, by rounds waited and by card
    wanted_count: Annotated[Array, np.int16, COLOURS]
    wanted: Annotated[Array, np.int16, COLOURS, PLACES]  # the areas with a colour's discs
    hand_count: Int
    hand: Annotated[Array, np.int16, PLACES]
    job_count: Annotated[Array, np.int64, VEHICLES]
    jobs: Annotated[Array, Job, VEHICLES, JOBS]
    offers: Annotated[Array, Offer, VEHICLES, PLACES, COLOURS]
    best_job_survey: Annotated[Array, np.int64, PLACES]
    best_job: Annotated[Array, np.int16, PLACES]  # for the vehicle that is due, by stop
    crowding: Annotated[Array, np.int32, PLACES]  # by area: the rivals' vehicles' nearness, summed
    sought: Annotated[Array, np.int64, PRIZES]  # the profits of the rivals' legs that take it
    listing: Listing
    forecast: Forecast


class Booking(Record):
    """A delivery that the valuation counts on."""

    holder: Short
    deliverer: Short  # NONE once the sketch has delivered it
    source: Short  # NONE if the good is aboard
    target: Short
    worth: Float
    fallback: Float  # what the next best disc adds, in case a rival takes this one


class Features(Record):
    """The valuation's inputs for a position, and the room to work them out in."""

    values: Annotated[Array, np.int16, FEATURES]
    count: Int
    unit: Float  # the Logi that count as 1
    per_logi: Float
    number: Int
    booked_good: Annotated[Array, np.int64, PLACES]  # `number`, if an own vehicle is to take it
    booked_disc: Annotated[Array, np.int64, PLACES]
    booking_count: Int
    bookings: Annotated[Array, Booking, PLACES]
    cargo_bookings: Int  # the first so many
    if_handed: Annotated[
        Array, np.float64, COLOURS
    ]  # a good's worth to the vehicle that moved last


class Node(Record):
    parent: Short
    kind: Short
    stop: Short
    subject: Short  # the area, or for a transfer the other vehicle
    colour: Short
    errands: Short  # From here on, the fields describe the whole turn so far.
    actions: Short
    delivered: Flag
    income: Int
    key: Int  # a hash of where all goods and cards now are
    edge: Float  # what it keeps from the rivals, less the cards that it shows
    promise: Float


class Ending(Record):
    node: Short
    stop: Short  # NONE for a sale
    profit: Int
    key: Int
    kind: Int  # a hash that is equal for endings that differ only in their last stop
    worth: Float
    surprise: Float  # by how much judging raised its worth


class Search(Record):
    survey: Survey
    features: Features
    most_actions: Int
    slack: Float
    best: Float  # the worth of the best ending so far
    idle: Float  # the worth of the other vehicles' cargo, at the node being expanded
    surprise: Float  # that is expected of its endings
    trial: Node
    nodes: Annotated[Array, Node, ACTION_COUNTS * BEAM_ROOM]  # a beam for each count of actions
    node_count: Annotated[Array, np.int64, ACTION_COUNTS]
    expanded: Annotated[Array, np.int64, ACTION_COUNTS]  # the first so many of each beam
    floors: Annotated[Array, np.float64, ACTION_COUNTS]  # the promise to beat, in a full beam
    ending_count: Int
    first_ending: Int  # Those before it are judged, and stay.
    ending_room: Int
    worst_ending: Int
    endings: Annotated[Array, Ending, SHORTLIST_ROOM]


class Guess(Record):
    """What a seat cannot know: its rivals' cards, and how everybody will play."""

    cards: Annotated[Array, np.int8, SEATS, PLACES]  # with none in the seat's own row
    lineup: Lineup


class Delivery(Record):
    seat: Short
    vehicle: Short
    colour: Short
    source: Short  # NONE if the good was not loaded in that turn
    target: Short


class Playout(Record):
    """The room to play a game on in, and what `play_out` saw there."""

    position: Position
    search: Search
    standings: Annotated[Array, np.float64, SEATS]  # money, and the valuation's lead to come
    storage: Int  # what the seat that took the turn paid when that round ended
    delivery_count: Int
    deliveries: Annotated[Array, Delivery, DELIVERIES]  # by rivals, until that vehicle moves again
