"""Time and memory as the text grows: all six smoothers on 5-grams, at 1M and 10M words."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import psutil

from benchmarks.measure import Row, alternate
from benchmarks.server import LMCORE
from benchmarks.texts import large_text


def run() -> Iterator[Row]:
    peaks: dict[Path, int] = {}
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "1M.txt"), Path(scratch, "10M.txt")
        small.write_bytes(large_text(1_000_000))
        large.write_bytes(large_text(10_000_000))
        one, ten = alternate(
            partial(_compare, small, peaks), partial(_compare, large, peaks), rounds=3
        )
    growth = f"{ten / one:.1f} times ({ten:.2f} s against {one:.2f} s)"
    yield Row("Six 5-gram models: 10M words against 1M", growth, "at most 13", ten / one <= 13)
    yield Row(
        "Peak memory at 10M words", f"{peaks[large] / 1e9:.2f} GB", "3 GB", peaks[large] < 3e9
    )


def _compare(path: Path, peaks: dict[Path, int]) -> float:
    command = [*LMCORE, "compare", str(path), "--pretokenized", "--order=5", "--json"]
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peaks[path] = max(peaks.get(path, 0), process.memory_info().rss)
        time.sleep(0.01)
    return float(json.loads(process.communicate()[0])["seconds"])
