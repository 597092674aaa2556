"""Whether a campaign gets slower as it grows, through the real server on loopback.

pip install ".[test]"
python -m benchmarks.long_campaign
"""

from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from haulage import talathen
from tests.server import Server
from tests.talathen.random_play import play_on

ROUNDS, EARLY, LATE = 90, 20, 2000
SAMPLE = 150  # moves after each of those


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return 1000 * (perf_counter() - start)


def main() -> None:
    campaign, chance = talathen.new_campaign(1, players=["Ann", "Bo"]), Random(1)
    while campaign.round <= ROUNDS or len(campaign.moves) < LATE + SAMPLE:
        play_on(campaign, chance)
    record = campaign.record()
    moves = record["moves"]
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:

        def order(gm: str, number: int) -> None:
            server.move(gm, moves[number], number).raise_for_status()

        def draw(gm: str) -> None:
            server.http.post(f"/t/{gm}/talathen", json={}).raise_for_status()

        gms = {at: server.open(record | {"moves": moves[:at]})["host"] for at in (EARLY, LATE)}
        times: dict[int, list[tuple[float, float]]] = {at: [] for at in gms}
        for step in range(SAMPLE):  # By turns, so that both meet the same machine.
            for at, gm in gms.items():
                times[at].append((milliseconds(order, gm, at + step), milliseconds(draw, gm)))
        print(f"{'median ms':<16}{f'move {EARLY}':>10}{f'move {LATE}':>12}{'ratio':>8}")
        for column, what in enumerate(("an order", "the GM's page")):
            early, late = (median(row[column] for row in times[at]) for at in gms)
            print(f"{what:<16}{early:>10.1f}{late:>12.1f}{late / early:>8.2f}")

        whole = server.open(record)["host"]
        server.restart()
        opening = milliseconds(server.http.get, f"/t/{whole}") + milliseconds(draw, whole)
        size = f"{campaign.round - 1} rounds and {len(moves)} moves"
        print(f"After a restart, {size} open in {opening / 1000:.2f} s.")


if __name__ == "__main__":
    main()
