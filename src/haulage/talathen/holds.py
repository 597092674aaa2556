"""How many cards a model of ship carries (T22)."""

from haulage.core.refusal import Refusal
from haulage.core.words import quoted, slip_suggestion
from haulage.talathen.keys import key_of

HOLDS = {"HWK": 2, "Firespray": 2, "GR-75": 5}
LIGHT_TRANSPORT = 3


def hold_of(model: str) -> int:
    """A model's hold. One that the rule does not name counts as a light transport."""
    words, named = key_of(model).split("-"), {key_of(n).replace("-", ""): n for n in HOLDS}
    for key, name in named.items():
        if key in "".join(words):
            return HOLDS[name]
    for word in (*words, "".join(words)):
        if advice := slip_suggestion(word, named, named.__getitem__):
            raise Refusal(f"The model {quoted(model)} is unknown.{advice} If not, state its hold.")
    return LIGHT_TRANSPORT
