"""Speed, as ratios within one run: `python -m benchmarks [TOPIC...]`. Each module has a `measure` that yields them."""

import time
from typing import NamedTuple


class Ratio(NamedTuple):
    name: str
    value: float
    against: str
    base: float
    most: float
    """The target: `value / base` is at most this."""
    unit: str = "ms"


def best_of(runs, work):
    """The least time that the work took, in milliseconds."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append((time.perf_counter() - started) * 1000)
    return min(times)
