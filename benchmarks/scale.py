"""Time and memory as the text grows: comparing, tuning and the experiments, at 1M and 10M words."""

import json
import subprocess
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Row, alternate, seconds, time_row, watching
from benchmarks.server import LMCORE
from benchmarks.texts import AS_IS, large_text
from lmcore import ngram
from lmcore.text import read_corpus

WORDS = (1_000_000, 10_000_000)  # about 5 MB and 50 MB
MOST_SECONDS, MOST_GROWTH = 3, 12


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = paths = [Path(scratch, f"{words}.txt") for words in WORDS]
        for path, words in zip(paths, WORDS, strict=True):
            path.write_bytes(large_text(words))
        yield from _whole_commands(small, large)
        on_small, on_large = _experiments(small), _experiments(large)
    for work in on_small:
        one, ten = alternate(*(partial(seconds, on[work]) for on in (on_small, on_large)), rounds=3)
        yield time_row(f"{work}, 10M words", ten, MOST_SECONDS)
        growth = ten / one, _peak(on_large[work]) / _peak(on_small[work])
        result = "{:.1f} times the time, {:.1f} times the memory".format(*growth)
        yield Row(
            "… against 1M words", result, f"at most {MOST_GROWTH}", max(growth) <= MOST_GROWTH
        )


def command_cost(*arguments: object) -> tuple[float, float]:
    """The seconds that `lmcore ... --json` reports, and its peak memory in GB."""
    command = [*LMCORE, *map(str, arguments), "--json"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    with process, watching(process.pid) as usage:
        # Until it is waited for, a finished process can still be sampled.
        report = process.stdout.read() if process.stdout else b""
    return float(json.loads(report)["seconds"]), max(usage.megabytes) / 1000


def _whole_commands(small: Path, large: Path) -> Iterator[Row]:
    peaks = []

    def compare(path: Path) -> float:
        taken, peak = command_cost("compare", path, "--pretokenized", "--order=5")
        peaks.append(peak)
        return taken

    one, ten = alternate(partial(compare, small), partial(compare, large), rounds=3)
    growth = f"{ten / one:.1f} times ({ten:.2f} s against {one:.2f} s)"
    yield Row("Six 5-gram models: 10M words against 1M", growth, "at most 13", ten / one <= 13)
    yield Row("Peak memory at 10M words", f"{max(peaks):.2f} GB", "3 GB", max(peaks) < 3)


def _experiments(path: Path) -> dict[str, Callable[[], object]]:
    """What the page's buttons run, with its default order and smoothers."""
    train, test = ngram.split(read_corpus(path, preparation=AS_IS))
    comparison = ngram.compare(train, test)
    return {
        "Tune": partial(ngram.tune, train),
        "Every order": partial(ngram.by_order, train, test),
        "Every training size": partial(ngram.by_training_size, train, test),
        "Every k for Katz": partial(
            ngram.by_parameter, comparison.test, "katz", comparison.settings
        ),
    }


def _peak(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
