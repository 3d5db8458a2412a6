"""Sixty students on one server, a third of them in each lab."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from benchmarks.client import Tab, new_tab
from benchmarks.measure import Row, watching
from benchmarks.server import serve
from benchmarks.texts import large_text

STUDENTS, GIGABYTES = 60, 4
ARRIVING, WORKING, LONGEST, EXPIRY = 20, 60, 300, 10  # seconds
THINKING = (2, 5)  # seconds between clicks
WORDS = ("king", "queen", "man", "woman", "the", "he", "she", "girl", "boy", "mother")
PANELS = {
    "smoothing": ("scores", "counts", "mass", "evidence", "continuation", "sentence", "generate"),
    "word2vec": ("train", "train", "ask", "step", "map", "judge"),
    "neural": ("train", "train", "forward", "bits", "sentence"),
}


@dataclass
class Log:
    waits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    runs: list[float | None] = field(default_factory=list)  # seconds, if it finished


def run() -> Iterator[Row]:
    upload, log = large_text(2_000_000)[:10_000_000].rpartition(b"\n")[0], Log()
    with serve([f"--server.disconnectedSessionTTL={EXPIRY}", f"--memory={GIGABYTES}"]) as server:
        asyncio.run(_teacher(server.url))
        with watching(server.pid) as usage:
            asyncio.run(_lecture(server.url, upload, log))
            time.sleep(2 * EXPIRY)

    median, slow, slowest = np.percentile(log.waits, [50, 95, 100])
    waits = f"{slow:.2f} s (median {median:.2f} s, slowest {slowest:.1f} s, of {len(log.waits)})"
    yield Row(f"{STUDENTS} students: 95% of clicks answered within", waits, "1 s", bool(slow <= 1))
    yield Row("Errors", f"{len(log.errors)} {' '.join(log.errors[:1])}", "0", not log.errors)
    done = [taken for taken in log.runs if taken]
    finished = f"{len(done)}, the slowest in {max(done, default=0):.0f} s"
    yield Row("Runs finished", finished, str(len(log.runs)), len(done) == len(log.runs))
    peak = max(usage.megabytes) / 1000
    yield Row("Peak memory", f"{peak:.2f} GB", f"{GIGABYTES} GB", peak <= GIGABYTES)
    for name, counts in (("Threads", usage.threads), ("Megabytes", usage.megabytes)):
        before, most, after = counts[0], max(counts), counts[-1]
        result = f"{before:,.0f}, {most:,.0f}, {after:,.0f}"
        fell = after < (before + most) / 2
        yield Row(f"{name} before, at most, and after expiry", result, "over halfway back", fell)


async def _teacher(url: str) -> None:
    """Shows each lab before the class joins."""
    for page, panels in PANELS.items():
        async with new_tab(url) as tab:
            await tab.open(page, "full_speed=true")
            if page != "smoothing":
                await tab.train()
            for panel in panels:
                await tab.show(panel)


async def _lecture(url: str, upload: bytes, log: Log) -> None:
    await asyncio.gather(*(_student(url, number, upload, log) for number in range(STUDENTS)))


async def _student(url: str, number: int, upload: bytes, log: Log) -> None:
    dice, page = random.Random(number), list(PANELS)[number % len(PANELS)]
    await asyncio.sleep(dice.uniform(0, ARRIVING))
    async with new_tab(url) as tab:
        log.waits.append(await tab.open(page, f"seed={number + 1}"))
        clicks: list[Callable[[], Awaitable[float]]] = [lambda: tab.show(dice.choice(PANELS[page]))]
        if page == "smoothing":
            if number == 0:
                log.waits.append(await tab.upload("large.txt", upload))
            clicks.append(lambda: tab.set("Order", dice.randint(1, 5)))
            clicks.append(lambda: tab.show("explain", words=" ".join(dice.sample(WORDS, 6))))
            clicks.append(lambda: tab.show("explain", add_k=f"{dice.uniform(0.01, 1):.2f}"))
        else:
            log.waits.append(await tab.set("Train", True))
        await _work(tab, dice, clicks, log)
        log.errors += tab.errors


async def _work(
    tab: Tab, dice: random.Random, clicks: Sequence[Callable[[], Awaitable[float]]], log: Log
) -> None:
    """Click now and then for a minute, and for as long as a run lasts."""
    start, is_training = time.monotonic(), bool(tab.timer)
    while (taken := time.monotonic() - start) < (LONGEST if is_training else WORKING):
        if is_training and any(button.label == "Replay" for button in tab.all("button")):
            log.runs.append(taken)
            is_training = False
        await tab.watch(dice.uniform(*THINKING))
        log.waits.append(await dice.choice(clicks)())
    if is_training:
        log.runs.append(None)
