"""The printout of a pack of either game."""

from haulage.core.schema import Model
from haulage.logistico.pack import Pack as LogisticoPack
from haulage.printing import logistico, talathen
from haulage.printing.frame import Printout
from haulage.talathen.pack import Pack as TalathenPack


def printout_of(pack: Model) -> Printout:
    if isinstance(pack, TalathenPack):
        return talathen.printout(pack)
    assert isinstance(pack, LogisticoPack)
    return logistico.printout(pack)
