"""A tournament, as the lab studies it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from haulage import catalog
from haulage.core.json_files import Json
from haulage.core.refusal import Refusal
from haulage.core.words import counted, listed
from haulage.lab.dials import with_settings
from haulage.lab.logistico import answer, board, fleet, heat, luck, pace, seats, starts
from haulage.lab.logistico.logbook import logbook
from haulage.lab.logistico.scores import leads, scores
from haulage.lab.logistico.trials import STAND_IN, Trials
from haulage.lab.report import (
    FEWEST_GAMES,
    Example,
    Finding,
    Report,
    Verdict,
    interval_of,
    too_few_answer,
    warranted,
)
from haulage.lab.study import Brief, Measure, Played
from haulage.lab.tally import Row, Tally
from haulage.lab.tournament import Tournament, ending
from haulage.logistico.pack import Pack

USUAL_PLAYERS = 4


@dataclass(frozen=True)
class TournamentStudy:
    tournament: Tournament
    thorough: bool

    compared: ClassVar[Sequence[Measure]] = (
        Measure("first seat wins", "the first seat's share of the wins", share=True),
        Measure("mean score", "the mean score"),
        Measure("margin", "the winning margin"),
        Measure("rounds", "the number of rounds"),
    )

    @cached_property
    def _trials(self) -> Trials:
        return Trials(self.tournament)

    def play(self, number: int) -> Played:
        tournament, setup = self.tournament, self.tournament.setup(number)
        game = None
        if self.thorough or tournament.needs_referee:
            game = tournament.refereed(number, setup)
        money, rounds = ending(game) if game else tournament.unrefereed(number, setup)
        outcome = tournament.outcome(number, money, rounds)
        row = tournament.row(outcome) | scores(setup, money)
        more = logbook(game) | self._trials.row(number) if game and self.thorough else {}
        ahead: Row = {("bot lead", n): lead for n, lead in enumerate(leads(outcome.money), 1)}
        return Played(
            {**row, **more, **ahead}, lambda: (game or tournament.refereed(number, setup)).record()
        )

    def results(self, tally: Tally) -> Json:
        seated = range(1, len(self.tournament.bots) + 1)
        shares = [tally.share(("wins", len(seated), seat)) for seat in seated]
        ahead = [tally.mean(("bot lead", entrant)) for entrant in seated]
        return self.tournament.standings(tally) | {
            "mean_lead": [lead.value for lead in ahead],
            "lead_interval": [interval_of(lead) for lead in ahead],
            "seat_win_share": [share.value for share in shares],
            "seat_mean_money": [tally.mean(("score", seat)).value for seat in seated],
            "seat_win_interval": [[share.low, share.high] for share in shares],
        }

    def report(self, tally: Tally) -> Report:
        tournament = self.tournament
        pack, bots = tournament.pack, tournament.bots
        parts = (seats, pace, *((fleet, luck, board) if self.thorough else ()), starts)
        alike = len(set(bots)) == 1
        players = f"{len(bots)} {bots[0]} bots" if alike else listed(bots)
        # Between different bots, the question is who plays better, and not where to start.
        asked = [part for part in parts if alike or part is not starts]
        found = (finding for part in asked for finding in part.findings(tally, tournament))
        findings = warranted(answer.in_order(map(self._for_these_bots, found)), tally.games)
        return Report(
            title=pack.name,
            method=f"{counted(tally.games, 'game')} of Logistico, played by {players}.",
            findings=findings,
            sections=[part.section(tally, tournament) for part in parts],
            examples=[
                Example("The longest game", tally.most("rounds")[1]),
                Example("The highest score", tally.most("winning score")[1]),
                Example("The widest margin", tally.most("margin")[1]),
                Example("The closest finish", tally.least("margin")[1]),
            ],
            styles=heat.stylesheet() if self.thorough else "",
            answer=self._answer(tally, findings),
        )

    @property
    def _judicious(self) -> bool:
        """Whether the bots are equals who weigh their moves, so that a fault tells of the pack."""
        first, *others = set(self.tournament.bots)
        return not others and first != "random"

    def _for_these_bots(self, finding: Finding) -> Finding:
        bots = self.tournament.bots
        if finding.verdict is Verdict.FAULT and not self._judicious:
            return replace(finding, verdict=Verdict.NOTE, remedies=None)
        if finding.remedies and self.tournament.needs_referee:
            quick = finding.remedies._replace(stand_ins=(STAND_IN,) * len(bots))
            return replace(finding, remedies=quick)
        return finding

    def _answer(self, tally: Tally, findings: Sequence[Finding]) -> str:
        if tally.games < FEWEST_GAMES:
            return too_few_answer(tally.games)
        if len(set(self.tournament.bots)) > 1:
            return answer.on_the_bots(tally, self.tournament.bots)
        return answer.on_the_pack(findings, self.thorough) if self._judicious else answer.BY_LOT


def study(brief: Brief[Pack]) -> TournamentStudy:
    if brief.rounds is not None or brief.record is not None or brief.early != 1:
        raise Refusal("A last round and a weight for early supply are for Talathen alone.")
    pack = with_settings(brief.pack, *brief.settings)
    bots = brief.bots or (catalog.DEFAULT_BOT,) * usual_players(pack)
    return TournamentStudy(Tournament(pack, bots, brief.seed), brief.thorough)


def usual_players(pack: Pack) -> int:
    return min(max(USUAL_PLAYERS, pack.rules.fewest_players), pack.rules.most_players)
