"""How every benchmark times things and reports them."""

import os
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lmcore import LabError


@dataclass(frozen=True)
class Row:
    """One line of the report. `met` is None where there is no target, or nothing was run."""

    work: str
    result: str
    target: str = ""
    met: bool | None = None


def data_folder() -> Path:
    if not os.environ.get("LMCORE_DATA"):
        raise LabError("Set LMCORE_DATA to the folder of reference data: see docs/development.md.")
    return Path(os.environ["LMCORE_DATA"]).resolve()


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def alternate(*timers: Callable[[], float], rounds: int = 5) -> list[float]:
    """Each timer's median. They take turns, so that a busy moment slows them all alike."""
    times = [[timer() for timer in timers] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def speed_row(work: str, ours: float, peer: float, target: float) -> Row:
    result = f"{peer / ours:,.1f}x ({ours:.3g} s against {peer:.3g} s)"
    return Row(work, result, f"{target:,g}x", peer / ours >= target)


def time_row(work: str, taken: float, limit: float) -> Row:
    return Row(work, f"{taken:.2f} s", f"{limit:g} s", taken < limit)
