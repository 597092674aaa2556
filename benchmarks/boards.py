"""Time and memory for a map ten times the built-in one, as ratios in one run.

python -m benchmarks.boards
"""

import platform
import time
import tracemalloc
from collections.abc import Callable
from itertools import count
from statistics import median

from haulage.core.json_files import Json
from haulage.logistico.drawing import draw_board
from haulage.logistico.drawing.layout import lay_out
from haulage.logistico.game import load_pack, read_pack
from haulage.logistico.generator import SIZES, generate
from haulage.printing.frame import Paper
from haulage.printing.logistico import printout
from haulage.table.logistico.editor.reopening import draft_of
from haulage.table.logistico.editor.review import review

RUNS, SEEDS, ACROSS = 3, 20, 5
BOX = load_pack()
_fresh = count()


def tiled(copies: int) -> Json:
    """The built-in map side by side with itself, each copy sailing and driving to the last."""
    map, chart = BOX.map.written(), BOX.drawing
    width, height = chart.size
    whole: Json = {key: type(value)() for key, value in map.items()}
    places, islands = {}, {}
    for copy in range(copies):
        row, column = divmod(copy, ACROSS)

        def moved(points, right=column * width, down=row * height):
            return [(x + right, y + down) for x, y in points]

        for isle, areas in map["islands"].items():
            whole["islands"][f"{isle}{copy}"] = [f"{area}{copy}" for area in areas]
            drawn = chart.islands[isle]
            islands[f"{isle}{copy}"] = {"at": moved([drawn.at])[0], "coast": moved(drawn.coast)}
        for key in "airfields", "seas":
            whole[key] += [f"{place}{copy}" for place in map[key]]
        for key in "roads", "highways", "lanes", "shores", "cards":
            whole[key] += [[f"{end}{copy}" for end in pair] for pair in map[key]]
        for place, drawn in chart.places.items():
            places[f"{place}{copy}"] = {"at": moved([drawn.at])[0], "outline": moved(drawn.outline)}
        if column:
            whole["lanes"].append([f"far-deep{copy - 1}", f"grey-deep{copy}"])
            whole["highways"].append([f"cinder{copy - 1}", f"westray{copy}"])
        if row:
            whole["lanes"].append([f"south-gate{copy - ACROSS}", f"north-gate{copy}"])
    size = width * min(copies, ACROSS), height * -(-copies // ACROSS)
    return {"map": whole, "drawing": {"size": size, "places": places, "islands": islands}}


def draw(data: Json, *kept: str) -> object:
    places = {p: {key: c[key] for key in kept} for p, c in data["drawing"]["places"].items()}
    drawing = data["drawing"] if "outline" in kept else {"places": places}
    return draw_board(lay_out(read_pack(data | {"drawing": drawing})))


JOBS: dict[str, Callable[[Json], object]] = {
    "draw from outlines": lambda data: draw(data, "at", "outline"),
    "draw from points": lambda data: draw(data, "at"),
    "draw from links": draw,
    "review in the editor": lambda data: review(draft_of(read_pack(data))),
    "print": lambda data: printout(read_pack(data)).html(Paper.A4),
}


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def measure(job: Callable[[Json], object], data: Json) -> tuple[float, float]:
    """Each run has a name of its own, so that no cache answers for it."""
    best = min(seconds(job, data | {"name": f"Run {next(_fresh)}"}) for _ in range(RUNS))
    tracemalloc.start()
    job(data | {"name": f"Run {next(_fresh)}"})
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return best, peak / 1e6


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}, CPU time, best of {RUNS}")
    print(f"{'':<22}{'1x s':>8}{'10x s':>8}{'ratio':>7}{'1x MB':>8}{'10x MB':>8}{'ratio':>7}")
    for name, job in JOBS.items():
        (t1, m1), (t10, m10) = (measure(job, tiled(copies)) for copies in (1, 10))
        print(f"{name:<22}{t1:8.3f}{t10:8.3f}{t10 / t1:7.1f}{m1:8.1f}{m10:8.1f}{m10 / m1:7.1f}")
    for size in SIZES:
        times = [seconds(generate, seed, size) for seed in range(SEEDS)]
        print(f"generate {size}: median {median(times):.2f} s, worst {max(times):.2f} s of {SEEDS}")
