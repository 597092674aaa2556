"""What one page may know of a Talathen table. It holds still while the table goes on."""

from functools import cached_property

from haulage.core.json_files import Json
from haulage.table.play.table_view import table_view
from haulage.table.play.talathen import pictures, undo
from haulage.table.play.talathen.card_list import CardList, card_list, readable_card
from haulage.table.play.talathen.hosted import GM_ONLY, State
from haulage.table.play.talathen.pictures import Addresses, Usage
from haulage.table.play.talathen.places import places_at
from haulage.table.play.talathen.standing import open_round, why_resting
from haulage.table.play.talathen.table_orders import waiting_orders
from haulage.table.storage.viewer import Viewer
from haulage.talathen import Campaign
from haulage.talathen.changes.arithmetic import Bent
from haulage.talathen.choices import Names
from haulage.talathen.hand_over import Handed, hand_overs
from haulage.talathen.history import Round, rounds
from haulage.talathen.ledger import as_csv, ledger
from haulage.talathen.moments import Moment
from haulage.talathen.orders import Order
from haulage.talathen.pack import Pack
from haulage.talathen.view import Cards


class CampaignView:
    """One viewer's view, built up from nothing. What is slow or the GM's alone is a method."""

    def __init__(self, state: State, viewer: Viewer) -> None:
        hosted = state.hosted
        self._campaign = hosted.game.snapshot()
        self.table = table_view(state, viewer)
        self.gm, self.name = viewer.is_host, hosted.name_of(viewer)
        self.view, self.agenda = hosted.view(viewer), hosted.agenda
        self.log = self._campaign.log(self.name)
        self.trust = hosted.extras.trust
        self.passed, self.auto_advance = list(hosted.passed), hosted.extras.auto_advance
        self.resting = (
            why_resting(hosted) if self.gm and self.auto_advance and not self.agenda else None
        )
        self.last_own_step = undo.last_own_step(hosted, viewer)
        self.whole_card_list = hosted.extras.whole_card_list
        self.left_orders = waiting_orders(hosted)
        self.open_round = open_round(hosted) + hosted.game.round - hosted.game.draw_round
        self.places, self._pictures = places_at(hosted), state.pictures

    @cached_property
    def pictures(self) -> Addresses:
        """The addresses of the pictures that this viewer may see, by kind and key."""
        token = self.table.viewer.token
        return pictures.addresses(self._campaign, self._pictures, self.name, token)

    def picture_subjects(self) -> dict[str, Names]:
        return pictures.subjects(self._campaign, self.name)

    def picture_usage(self) -> Usage:
        return pictures.usage(self._for_gm(), self._pictures)

    def require_gm(self) -> None:
        self.table.viewer.require_host(GM_ONLY)

    def choices(self) -> dict[str, Names]:
        return self._campaign.choices(self.name)

    def read(self, order: str) -> Order:
        return self._campaign.read(order, self.name)

    def card_list(self) -> CardList:
        return card_list(self._campaign, self.gm or self.whole_card_list)

    def card(self, key: str) -> Cards | None:
        return readable_card(self._campaign, key, self.gm or self.whole_card_list)

    def rounds(self) -> list[Round]:
        return list(rounds(self._campaign.opening, self._campaign.steps()))

    def moments_since(self, played: int) -> list[Moment]:
        return self._campaign.moments_since(played)

    def hand_overs(self) -> dict[int, list[Handed]]:
        return hand_overs(self._campaign.opening, self._campaign.steps())

    def ledger(self) -> bytes:
        return as_csv(ledger(self._campaign.opening, self._campaign.steps(), secrets=self.gm))

    def pack(self) -> Pack:
        return self._for_gm().pack

    def readings(self) -> dict[str, dict[str, str]]:
        return self._for_gm().readings()

    def bent(self, dial: str, subject: str) -> Bent:
        return self._for_gm().bent(dial, subject)

    def record(self) -> Json:
        return self._for_gm().record()

    def undo_preview(self, played: int) -> undo.UndoPreview:
        return undo.preview(self._for_gm(), played)

    def _for_gm(self) -> Campaign:
        self.require_gm()
        return self._campaign
