"""Thirty students on one server: half change smoothing controls, and half train word2vec."""

import asyncio
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import psutil

from benchmarks.client import Tab, new_tab
from benchmarks.measure import Row
from benchmarks.server import Server, serve
from benchmarks.texts import large_text

STUDENTS = 30
ARRIVING, WORKING, LONGEST, EXPIRY = 15, 60, 300, 10  # seconds
THINKING = (2, 5)  # seconds between clicks
WORDS = ("king", "queen", "man", "woman", "the", "he", "she", "girl", "boy", "mother")
TABS = ("Explain a cell", "Where the mass goes", "Good-Turing", "Score a sentence", "Generate")


@dataclass
class Log:
    waits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    finished_runs: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    threads: list[int] = field(default_factory=list)


def run() -> Iterator[Row]:
    upload = large_text(2_000_000)[:10_000_000].rpartition(b"\n")[0]
    with serve([f"--server.disconnectedSessionTTL={EXPIRY}"]) as server:
        log = asyncio.run(_lesson(server, upload))
    median, slow, slowest = np.percentile(log.waits, [50, 95, 100])
    waits = f"{slow:.2f} s (median {median:.2f} s, slowest {slowest:.1f} s, of {len(log.waits)})"
    yield Row("Thirty students: 95% of clicks are answered within", waits, "1 s", bool(slow <= 1))
    yield Row("Errors", f"{len(log.errors)} {' '.join(log.errors[:1])}", "0", not log.errors)
    runs = log.finished_runs
    finished = f"{len(runs)}, the slowest in {max(runs, default=0):.0f} s"
    yield Row("Runs finished", finished, str(STUDENTS // 2), len(runs) == STUDENTS // 2)
    peak = max(log.megabytes)
    yield Row("Peak memory", f"{peak:,.0f} MB", "2,000 MB", peak < 2000)
    for name, counts in (("Threads", log.threads), ("Megabytes", log.megabytes)):
        before, most, after = counts[0], max(counts), counts[-1]
        result = f"{before:,.0f}, {most:,.0f}, {after:,.0f}"
        fell = after < (before + most) / 2
        yield Row(f"{name} before, at most, and after expiry", result, "over halfway back", fell)


async def _lesson(server: Server, upload: bytes) -> Log:
    log = Log()
    async with new_tab(server.url) as teacher:  # who has shown both pages before the class joins
        await _train(teacher, random.Random(0), Log(), "full_speed=true")
        await teacher.open("smoothing")
    monitor = asyncio.create_task(_monitor(psutil.Process(server.pid), log))
    await asyncio.gather(*(_student(server, n, upload, log) for n in range(STUDENTS)))
    await asyncio.sleep(2 * EXPIRY)
    monitor.cancel()
    return log


async def _monitor(process: psutil.Process, log: Log) -> None:
    while True:
        log.megabytes.append(process.memory_info().rss / 1e6)
        log.threads.append(process.num_threads())
        await asyncio.sleep(0.25)


async def _student(server: Server, number: int, upload: bytes, log: Log) -> None:
    dice = random.Random(number)
    await asyncio.sleep(dice.uniform(0, ARRIVING))
    async with new_tab(server.url) as tab:
        if number % 2:
            await _train(tab, dice, log, f"seed={number}")
        else:
            log.waits.append(await tab.open("smoothing"))
            if number == 0:
                log.waits.append(await tab.upload("large.txt", upload))
            await _smooth(tab, dice, log)
        log.errors += tab.errors


async def _smooth(tab: Tab, dice: random.Random, log: Log) -> None:
    clicks = (
        lambda: tab.set("Order", dice.randint(1, 5)),
        lambda: tab.set("Add-one's k", round(dice.uniform(0.01, 1), 2)),
        lambda: tab.set("Seed", dice.randint(1, 999)),
        lambda: tab.set("Or these words", " ".join(dice.sample(WORDS, 6))),
        lambda: tab.open_tab(dice.choice(TABS)),
    )
    end = time.monotonic() + WORKING
    while time.monotonic() < end:
        await tab.watch(dice.uniform(*THINKING))
        log.waits.append(await dice.choice(clicks)())


async def _train(tab: Tab, dice: random.Random, log: Log, query: str) -> None:
    """Press Train, and ask for a word's neighbours now and then until the run is over."""
    log.waits += [await tab.open("word2vec", query), await tab.set("Train", True)]
    start = time.monotonic()
    while tab.timer and time.monotonic() - start < LONGEST:
        await tab.watch(dice.uniform(*THINKING))
        log.waits.append(await tab.set("Word", dice.choice(WORDS)))
    if any(button.label == "Replay" for button in tab.all("button")):
        log.finished_runs.append(time.monotonic() - start)
