"""The printout of a pack of either game."""

from haulage.core.refusal import Refusal
from haulage.core.schema import Model
from haulage.printing import talathen
from haulage.printing.frame import Printout
from haulage.talathen.pack import Pack as TalathenPack


def printout_of(pack: Model) -> Printout:
    if isinstance(pack, TalathenPack):
        return talathen.printout(pack)
    raise Refusal("Only a Talathen pack can be printed.")
