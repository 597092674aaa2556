"""The refusals that are the table's own, and no rule's. `web/errors.py` gives each its status."""

from haulage.core.json_files import Json
from haulage.core.refusal import Refusal


class NotOwner(Refusal):
    def __init__(self) -> None:
        super().__init__("This needs the owner's key: open the link that Haulage printed.")


class Forbidden(Refusal):
    """A request that is not this viewer's to make."""


class NoSuchTable(Refusal):
    REASON = (
        "This link leads to no table. Check that all of it was copied, "
        "or ask the host for a new one."
    )

    def __init__(self) -> None:
        super().__init__(self.REASON)


class Deleted(NoSuchTable):
    REASON = "This table was deleted. Its owner can bring it back from Haulage's home page."


class NoSuchPicture(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no such picture in sight.")


class Stale(Refusal):
    """A request about a position that has passed. `view` brings the sender up to date."""

    def __init__(self, view: Json, reason: str = "The table has moved on") -> None:
        super().__init__(f"{reason}, so nothing was changed. Look again.")
        self.view = view


class TooFast(Refusal):
    """A request that comes too soon after others. It may be sent again in `seconds`."""

    def __init__(self, reason: str, seconds: int) -> None:
        super().__init__(reason)
        self.seconds = seconds


class FolderInUse(Refusal):
    """A data folder that another server has claimed."""


class Unavailable(Refusal):
    """A sound request that the server cannot serve just now."""


class Damaged(Unavailable):
    """A table that does not load. The cause may quote a secret, so only the terminal shows it."""

    def __init__(self) -> None:
        super().__init__(
            "This table is damaged, or needs a newer release. Haulage's terminal says which. "
            "Its owner can restore it from a backup."
        )
