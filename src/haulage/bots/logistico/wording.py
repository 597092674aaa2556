"""Values in words. A part's subject is the turn, and its amount is written beside it."""

from collections.abc import Sequence

from haulage.bots.logistico.threats import Threat
from haulage.bots.logistico.values import Comparison, Kind
from haulage.core.words import listed, signed
from haulage.logistico.state import Position

MOST_DRAWBACKS = 2  # in one sentence

# For a gain and for a loss: over standing still, and over another turn.
ALONE = {
    Kind.PROFIT: ("profit now", "profit now"),
    Kind.STORAGE: ("storage saved", "storage"),
    Kind.SETUP: ("sets up later turns", "leaves less for later turns"),
}
COMPARED = {
    Kind.PROFIT: ("makes more profit now", "makes less profit now"),
    Kind.STORAGE: ("pays less storage", "pays more storage"),
    Kind.SETUP: ("sets up more for later turns", "sets up less for later turns"),
}


def own_text(kind: Kind, amount: int, compared: bool) -> str:
    """A part of the seat's own money."""
    if compared and not amount:
        return "makes the same profit now"  # No other part is listed when it is 0.
    gain, loss = (COMPARED if compared else ALONE)[kind]
    return gain if amount > 0 else loss


def rivals_text(names: Sequence[str], amount: int) -> str:
    return f"leaves {listed(names)} {'less' if amount > 0 else 'more'} to earn"


def threat_text(threat: Threat, position: Position, averted: bool, compared: bool) -> str:
    """Such as "otherwise Bo's boat can take the white at Northlight to Gull Rock"."""
    name = position.pack.board.name
    subject = f"{position.players[threat.seat].name}'s {threat.vehicle}"
    if threat.source:
        deed = f"take the {threat.colour} at {name(threat.source)} to {name(threat.target)}"
    else:
        deed = f"deliver {threat.colour} to {name(threat.target)}"
    if not averted:
        return f"lets {subject} {deed}"
    return f"does not let {subject} {deed}" if compared else f"otherwise {subject} can {deed}"


def verdict(comparison: Comparison, other: str) -> str:
    """A sentence on how a turn stands to the one called `other`. It states only a clear gap."""
    gap = comparison.difference.total
    if not comparison.clear:
        return f"About as good as {other}."
    return f"About {abs(gap)} Logi {'better' if gap > 0 else 'worse'} than {other}."


def explanation(comparison: Comparison) -> str:
    """What follows the verdict, if the turn is worse or has the higher profit.

    Its figures add up to the whole gap.
    """
    difference = comparison.difference
    extra = max(difference.amount(Kind.PROFIT), 0)
    if not (extra or (comparison.clear and difference.total < 0)):
        return ""
    losses = sorted((p for p in difference.parts if p.amount < 0), key=lambda part: part.amount)
    named = losses[:MOST_DRAWBACKS]
    clauses = [f"makes {extra} more now"] if extra else []
    if named:
        clauses.append(listed(f"{part.text} ({signed(part.amount)})" for part in named))
    rest = difference.total - extra - sum(part.amount for part in named)
    return f"It {', but '.join(clauses)}." + (f" The rest comes to {signed(rest)}." if rest else "")
