"""The art of the three vehicles. Each faces right, and fits in 56 by 38 around the origin."""

from typing import NamedTuple

from haulage.logistico.drawing.geometry import Box
from haulage.logistico.pieces import Vehicle


class Model(NamedTuple):
    parts: tuple[tuple[str, str], ...]  # a paint and path data, from back to front
    hold: Box  # where cargo is stacked


BOAT = Model(
    parts=(
        ("livery", "M-22-8l-1-8h7.5l1 8z"),
        ("tyre", "M-23-16l-.2-1.5h7.5l.2 1.5z"),
        ("trim", "M-24 7V-8h14l1.5 2.5h-1.5V7z"),
        ("glass", "M-21.5-5h3.5v4h-3.5zM-16-5h3.5v4h-3.5z"),
        ("rigging", "M23 3V-9M23-8l3.5 2-3.5 2"),
        ("livery", "M-26.5 3.5h15l2 3h28l2-4h6.5Q25 12 19 17.5h-40Q-26 12-26.5 3.5z"),
        ("shade", "M-23.5 14h45.8L19 17.5h-40z"),
        ("studs", "M-19 10h.1M-12 10.5h.1M-5 10.5h.1M2 10.5h.1M9 10.5h.1M20 8.5h.1"),
    ),
    hold=Box(-9.5, -18.5, 21.5, 7.5),
)
PLANE = Model(
    parts=(
        ("trim", "M3-12h8a2 2 0 0 1 0 4h-8zM3 8h8a2 2 0 0 1 0 4h-8z"),
        ("livery", "M12-3-2-17.5h-7L-4-3v6l-5 14.5h7L12 3z"),
        ("trim", "M1-14.4-1-16.4h-7.6l.7 2zM1 14.4-1 16.4h-7.6l.7-2z"),
        ("livery", "M-16-2-23-10.5h-4L-24.5 0-27 10.5h4L-16 2z"),
        ("livery", "M27 0Q25-5.5 16-5.5H-8Q-18-4.5-26 0Q-18 4.5-8 5.5H16Q25 5.5 27 0z"),
        ("shade", "M-20 2.5H26Q23 5.5 16 5.5H-8Q-15 4.8-20 2.5z"),
        ("glass", "M20-3.3Q24-2.5 24 0T20 3.3Q21.5 0 20-3.3z"),
        ("studs", "M-10-.5h.1M-5-.5h.1M0-.5h.1M5-.5h.1M10-.5h.1M15-.5h.1"),
    ),
    hold=Box(-20.5, -7.5, 19.5, 7.5),
)
TRUCK = Model(
    parts=(
        ("tyre", "M-25 6h50v5h-50z"),
        ("livery", "M-26.5-13q0-2 2-2h32q2 0 2 2V7h-36z"),
        ("shade", "M-26.5 3.5h36V7h-36z"),
        ("trim", "M-23-7h29v3.5h-29z"),
        ("livery", "M11-10h8q1.5 0 2.2 1.3L25-1q1.5.5 1.5 2.5V10H11z"),
        ("glass", "M13.5-7.5h5.5l3.2 6.5h-8.7z"),
        ("lamp", "M24 2.5h2.5v3H24z"),
        ("tyre", "M-21.5 12a5.5 5.5 0 1 0 0-.1zM11.5 12a5.5 5.5 0 1 0 0-.1z"),
        ("hubs", "M-16 12h.1M17 12h.1"),
    ),
    hold=Box(-25, -13, 8, 4),
)
MODELS = {Vehicle.BOAT: BOAT, Vehicle.PLANE: PLANE, Vehicle.TRUCK: TRUCK}
