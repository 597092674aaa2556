"""The kernel's entries as Python calls them. Importing this compiles them, or loads them."""

from haulage.bots.logistico.kernel import cache, likeness, play, playout, valuation
from haulage.bots.logistico.kernel.compiling import direct

choose = direct(play.choose)
end_turn = direct(play.end_turn)
pass_on = direct(play.pass_on)
prospects = direct(valuation.prospects)
play_on = direct(play.play_on)
play_out = direct(playout.play_out)
verdict = direct(playout.verdict)
chance_of = direct(likeness.chance_of)

cache.mark_complete()
