"""How long games last, how they end, and what is scored."""

from collections.abc import Iterator
from statistics import fmean

from haulage.core.words import counted
from haulage.lab import charts
from haulage.lab.intervals import Estimate
from haulage.lab.logistico.reach import cut_off
from haulage.lab.logistico.remedies import USUAL, USUAL_SALE, better_pay, earlier_end, hold
from haulage.lab.report import Chart, Figure, Finding, Remedies, Section, Table, Verdict
from haulage.lab.tally import Key, Tally
from haulage.lab.tournament import Tournament
from haulage.logistico.pack import Pack
from haulage.logistico.pieces import Vehicle
from haulage.logistico.rules import Rules

TOO_OFTEN = 0.1  # of games, to end only because the income table does
MOSTLY = 0.5
SHORT_TABLE = 10  # rows. Sound games on a large map can take nearly as many rounds.


def findings(tally: Tally, tournament: Tournament) -> Iterator[Finding]:
    stalls, pack = _stalled(tally).low > TOO_OFTEN, tournament.pack
    # Each of these brings on the other: games drag if nothing pays, and long games cost money.
    if _unprofitable(tally, tournament) and (_pays_too_little(pack.rules) or not stalls):
        yield _no_profit(tally, tournament)
    elif stalls:
        yield _games_stall(tally, pack)
    short, long = (int(tally.quantile("rounds", part)) for part in (0.05, 0.95))
    span = counted(long, "round") if short == long else f"{short} to {long} rounds"
    sentence = f"At least nine games in ten last {span}."
    length = Figure(_rounds(tally, "rounds", pack.rules))
    yield Finding("length", Verdict.NOTE, sentence, "Mean rounds", length)
    winning, margin = Figure(tally.mean("winning score")), Figure(tally.amount("margin"))
    sentence = f"On average the winner ends with {winning.value} Logi, {margin.value} ahead."
    yield Finding("scores", Verdict.NOTE, sentence, "Winning score", winning)


def broken(tally: Tally, tournament: Tournament) -> bool:
    """Whether the whole game has gone wrong, so that no vehicle or area is itself to blame."""
    return _unprofitable(tally, tournament) or _stalled(tally).low > MOSTLY


def _unprofitable(tally: Tally, tournament: Tournament) -> bool:
    return _score(tally).high <= _idle_score(tournament)


def _pays_too_little(rules: Rules) -> bool:
    """Whether a haul of one road's length makes no profit in the third round."""
    actions = rules.actions.load + USUAL.actions.road + rules.actions.unload
    if actions > rules.most_actions or not any(map(rules.holds.of, Vehicle)):
        return True
    return rules.income[:3][-1].delivery <= rules.costs[actions]


def _no_profit(tally: Tally, tournament: Tournament) -> Finding:
    rules, idle, score = tournament.pack.rules, _idle_score(tournament), _score(tally)
    sentence = (
        f"Hauling does not pay: the average player ends with no more than the {idle:g} Logi that "
        "selling the boat and the truck at once would leave."
    )
    options = [*better_pay(rules)]
    if not any(map(rules.holds.of, Vehicle)):
        sentence += " No vehicle has room for a good."
        options = [hold(Vehicle.BOAT, USUAL.holds.boat)]
    tries = Remedies(options, _score, lambda after: after.low > idle, thorough=False)
    return Finding("no-profit", Verdict.FAULT, sentence, "Mean score", Figure(score), (), tries)


def _games_stall(tally: Tally, pack: Pack) -> Finding:
    rules, areas, lost = pack.rules, len(pack.map.areas), len(cut_off(pack))
    options = [*earlier_end(rules, areas, lost)]
    if lost > rules.last_round_discs:
        cause = (
            f"No vehicle can get to {counted(lost, 'area')}, so the discs are never down to "
            f"{rules.last_round_discs}."
        )
    elif len(rules.income) < SHORT_TABLE:
        cause = (
            f"The table is short, and may need more rows: the usual one has {len(USUAL.income)}."
        )
    elif rules.sale > max(USUAL.sale, rules.income[0].delivery):
        cause = f"Selling a vehicle pays {rules.sale} Logi, which is more than a first delivery."
        options.insert(0, USUAL_SALE)
    else:
        cause = "The last discs are not worth the journey, or no good can be brought to them."
        options += [*better_pay(rules)][-1:]
    sentence = f"Games run to round {len(rules.income)}, where the income table ends. {cause}"
    figure = Figure(_stalled(tally), share=True)

    def mended(after: Estimate) -> bool:
        return after.value <= TOO_OFTEN and after.high < figure.estimate.value

    tries = Remedies(options, _stalled, mended, thorough=False)
    return Finding("games-stall", Verdict.FAULT, sentence, "Games that do so", figure, (), tries)


def _idle_score(tournament: Tournament) -> float:
    rules = tournament.pack.rules
    return fmean(rules.money_by_seat(len(tournament.bots))) + 2 * rules.sale


def _score(tally: Tally) -> Estimate:
    return tally.mean("mean score")


def _stalled(tally: Tally) -> Estimate:
    return tally.share("last income row")


def _rounds(tally: Tally, key: Key, rules: Rules) -> Estimate:
    return tally.mean(key).within(1, len(rules.income))


def section(tally: Tally, tournament: Tournament) -> Section:
    rules, players = tournament.pack.rules, len(tournament.bots)
    stalled = _stalled(tally)
    cleared = stalled._replace(value=1 - stalled.value, low=1 - stalled.high, high=1 - stalled.low)
    endings = [
        (f"Games that end with the discs down to {rules.last_round_discs}", Figure(cleared, True)),
        (f"Games that reach round {len(rules.income)}, the last", Figure(stalled, True)),
    ]
    if "discs left" in tally:
        left = tally.amount("discs left").within(0, len(tournament.pack.map.areas))
        endings.append(("Discs left at the end", Figure(left)))
    for count in range(rules.fewest_players, rules.most_players + 1):
        key: Key = "rounds" if count == players else ("rounds with", count)
        if key in tally:
            endings.append((f"Rounds with {count} players", Figure(_rounds(tally, key, rules))))
    scores: dict[str, Key] = {"The winner": "winning score", "The last": "lowest score"}
    scores |= {f"Seat {seat}": ("score", seat) for seat in range(1, players + 1)}
    scores["The first seat's lead on the average rival"] = "first seat's lead"
    money = [(whose, Figure(tally.mean(key))) for whose, key in scores.items()]
    spreads = {"Rounds": "rounds", "Winning score": "winning score", "Winning margin": "margin"}
    return Section(
        "Length and scores",
        "",
        [
            *(Chart(title, charts.histogram(title, tally, key)) for title, key in spreads.items()),
            Table("How games end", ("Measure", "Mean"), endings),
            Table("Final scores", ("Whose", "Logi"), money),
        ],
    )
