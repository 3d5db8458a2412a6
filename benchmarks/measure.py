"""How every benchmark times things and reports them."""

import os
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from lmcore import LabError


@dataclass(frozen=True)
class Row:
    """One line of the report. `met` is None where there is no target, or nothing was run."""

    work: str
    result: str
    target: str = ""
    met: bool | None = None


@dataclass
class Usage:
    megabytes: list[float] = field(default_factory=list)
    threads: list[int] = field(default_factory=list)


@contextmanager
def watching(pid: int) -> Iterator[Usage]:
    """A process's memory and threads, sampled a hundred times a second."""
    process, usage, is_over = psutil.Process(pid), Usage(), threading.Event()

    def sample() -> None:
        while not is_over.wait(0.01):
            usage.megabytes.append(process.memory_info().rss / 1e6)
            usage.threads.append(process.num_threads())

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield usage
    finally:
        is_over.set()
        sampler.join()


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
