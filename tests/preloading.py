"""What a server does as it starts or at first use, done once for all that `forking.py` starts."""

import gc
from importlib import import_module

from haulage.bots.logistico.warmup import load_kernel
from haulage.logistico.drawing import draw_board
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.game import MAPS, built_in_map
from haulage.table.lab import jobs
from haulage.table.logistico.board import chart_lanes
from haulage.table.web.rendering import _templates

for module in ("haulage.cli", "haulage.table.server", "httpcore"):
    import_module(module)
load_kernel()
jobs.WORKERS = 1  # Each takes seconds to start, and the tests stop most playtests at once.
for name in _templates.list_templates():
    _templates.get_template(name)
for layout in map(lay_out, map(built_in_map, MAPS)):
    draw_board(layout)
    chart_lanes(layout)
gc.freeze()  # Or the collector would touch it all, and each fork would have to copy it.
