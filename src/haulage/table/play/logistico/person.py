"""A person, as far as a server without accounts knows one: their games, and starting another."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from haulage.core.chance import fresh_seed
from haulage.core.refusal import Refusal
from haulage.table.play.games import load_state
from haulage.table.play.logistico import daily, guest_games, par
from haulage.table.play.logistico.bot_record import BotRecord, Played, bot_record
from haulage.table.play.logistico.results import Result, line_to_share, result_of
from haulage.table.play.logistico.solo_game import NAMES, SoloGame
from haulage.table.play.table_settings import Settings
from haulage.table.play.tables import Tables
from haulage.table.refusals import Damaged, Forbidden
from haulage.table.storage.deals import OwnDeal, own_deals
from haulage.table.storage.guest_games import sponsor_of
from haulage.table.storage.rows import Deal, Origin, Purpose

_starting = threading.Lock()  # so that a request that comes twice opens one table


class Try(NamedTuple):
    """One of a person's games of a day's deal."""

    token: str
    line: str | None  # to share, once it is finished


class Person:
    """Whoever holds some links, and perhaps a key. It serves one request."""

    def __init__(self, tables: Tables, tokens: Sequence[str], key: Origin | None = None) -> None:
        """`key` is the origin of the tables that their key starts, if they have one."""
        self._tables, self._tokens, self._key = tables, tokens, key
        self._database = tables.store.database

    @property
    def may_start(self) -> bool:
        return self._key is not None or self._asker is not None

    @property
    def spends_a_table(self) -> bool:
        """Whether a game would count as a friend's. With a table's link, they play as a guest."""
        return bool(self._key and self._key.friend and not self._asker)

    @cached_property
    def played(self) -> list[Played]:
        return list(self._played())

    @property
    def record(self) -> BotRecord:
        return bot_record(self.played)

    @property
    def name(self) -> str:
        """The name that they last finished a game under, if any."""
        return next((game.result.seats[game.seat].name for game in self.played), "")

    def tries(self, day: date) -> list[Try]:
        """Their games of a day's deal, the first first."""
        games = {own.table: own for own in self._deals_of(day) if not own.deleted}
        return [Try(own.token, self._line(day, own)) for _, own in sorted(games.items())]

    def play_daily(self, day: date, name: str) -> str:
        """Their token at a day's deal, which is dealt unless they have it already."""
        with _starting:
            earlier = self._deals_of(day)
            if own := next((each for each in earlier if not each.deleted), None):
                return own.token
            deal = Deal(day.isoformat(), repeated=bool(earlier))
            return self._open(daily.game_of(day), name, deal, daily.title(day))

    def move_up(self) -> str:
        """Their token at a new game like their last win's, against the level that is suggested."""
        if not (suggested := self.record.move_up):
            raise Refusal("Your record no longer suggests another level. Reload the page.")
        table, seat, _, result = suggested.like
        pack = load_state(self._tables.store, table).hosted.game.view().pack
        solo = SoloGame(pack, len(result.seats), seat, suggested.level, fresh_seed())
        return self._open(solo, result.seats[seat].name, Deal())

    @cached_property
    def _deals(self) -> list[OwnDeal]:
        return own_deals(self._database, self._tokens, self._key)

    @cached_property
    def _asker(self) -> str | None:
        """The link to open a guest's game from: a sponsor's own, if they have one."""
        fallback = None
        for token in self._tokens:
            if sponsor := sponsor_of(self._database, token):
                if sponsor.token == token:
                    return token
                fallback = fallback or token
        return fallback

    def _deals_of(self, day: date) -> list[OwnDeal]:
        return [own for own in self._deals if own.deal.day == day.isoformat()]

    def _played(self) -> Iterator[Played]:
        finished = (own for own in self._deals if own.finished and not own.deleted)
        for table, (*links,) in groupby(finished, lambda own: own.table):
            if result := self._result(links[0]):
                seats = {seat for own in links for seat in result.played_by(own.seat)}
                if len(seats) == 1:
                    yield Played(table, seats.pop(), links[0].deal, result)

    def _result(self, own: OwnDeal) -> Result | None:
        if own.result:
            return Result.model_validate_json(own.result)
        with suppress(Damaged):  # It ended with no page open, so it is replayed this once.
            return result_of(load_state(self._tables.store, own.table), self._database, own.table)
        return None

    def _line(self, day: date, own: OwnDeal) -> str | None:
        if not (own.finished and (result := self._result(own))):
            return None
        return line_to_share(day, own.deal, result, par.wanted(self._tables, day))

    def _open(self, solo: SoloGame, name: str, deal: Deal, title: str = "") -> str:
        key = None if self._key and self._key.friend and self._asker else self._key
        open_table = partial(
            self._tables.open,
            solo.deal(name or NAMES[0]).record(),
            solo.seats,
            origin=(key or Origin(Purpose.GUEST))._replace(deal=deal),
            settings=Settings(title=title),
            seed=solo.seed,
        )
        if key:
            return open_table().host
        if not self._asker:
            raise Forbidden(guest_games.NO_SPONSOR)
        tokens = guest_games.open_game(self._tables, self._asker, solo.seat, open_table)
        return tokens.seats[solo.seat]
