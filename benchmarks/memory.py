"""Ten tabs at once, each with its own 49 MB text at order 5, on a server with a 4 GB budget."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack

from benchmarks.client import Tab, new_tab
from benchmarks.measure import Row, watching
from benchmarks.server import serve
from benchmarks.texts import large_text

TABS, SIZE, GIGABYTES = 10, 49_000_000, 4


def run() -> Iterator[Row]:
    text = large_text()[:SIZE].rpartition(b"\n")[0]
    with serve([f"--memory={GIGABYTES}"]) as server, watching(server.pid) as usage:
        yield from asyncio.run(_crowd(server.url, text))
    peak = max(usage.megabytes) / 1000
    yield Row("Peak memory", f"{peak:.2f} GB", f"{GIGABYTES} GB", peak <= GIGABYTES)


async def _crowd(url: str, text: bytes) -> list[Row]:
    async with AsyncExitStack() as stack:
        bystander, *tabs = [await stack.enter_async_context(new_tab(url)) for _ in range(TABS + 1)]
        await bystander.open("smoothing")
        start = time.monotonic()
        crowd = asyncio.gather(*(_compare(tab, n, text) for n, tab in enumerate(tabs)))
        waits: list[float] = []
        while not crowd.done():
            await asyncio.sleep(1)
            waits.append(await bystander.set("Order", 2 + len(waits) % 2))
        await crowd
        taken = time.monotonic() - start
        refused = sum(any("memory" in error for error in tab.errors) for tab in tabs)
        faults = [error for tab in tabs for error in tab.errors if "memory" not in error]
        faults += bystander.errors
        kept = sum(tab.find("Corpus").content.options[0].startswith("Yours") for tab in tabs)
    outcome = f"{TABS - refused} answered and {refused} refused with a reason, in {taken:.0f} s"
    return [
        Row(f"{TABS} tabs of {SIZE / 1e6:g} MB at order 5", outcome),
        Row("Other errors", f"{len(faults)} {' '.join(faults[:1])}", "0", not faults),
        Row("Tabs that still have their text", str(kept), str(TABS), kept == TABS),
        Row(
            "Meanwhile, a click on a sample",
            f"median {sorted(waits)[len(waits) // 2]:.2f} s, slowest {max(waits):.1f} s",
        ),
    ]


async def _compare(tab: Tab, number: int, text: bytes) -> None:
    await tab.open("smoothing", "order=5")
    await tab.upload("large.txt", f"tab {number}\n".encode() + text)
