"""How soon things begin: the help text, the first chart, and a new install's first Train click."""

import asyncio
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Browser

from benchmarks.client import new_tab
from benchmarks.measure import Row, alternate, seconds, time_row
from benchmarks.server import LMCORE, PROJECTOR, chromium, serve

CHARTS = {"smoothing": ".bartext", "word2vec": "canvas", "corpus": ".scatterlayer .point"}


def run() -> Iterator[Row]:
    command = [*LMCORE, "--help"]
    (helping,) = alternate(lambda: seconds(lambda: subprocess.check_output(command)))
    yield time_row("`lmcore --help`", helping, 0.3)
    for name in CHARTS:
        (sent,) = alternate(partial(_first_page_sent, name))
        yield time_row(f"From starting the server until it has sent the {name} page", sent, 3)
    with chromium() as browser:
        for name, chart in CHARTS.items():
            cold, warm = alternate(
                partial(_first_chart, browser, name, chart, head_start=0),
                partial(_first_chart, browser, name, chart, head_start=5),
            )
            yield time_row(f"From starting the server until Chromium draws a {name} chart", cold, 3)
            yield Row("… of which the browser needs, with the server already warm", f"{warm:.2f} s")
        (training,) = alternate(partial(_first_training, browser), rounds=3)
    yield time_row("A new install's first Train click, as soon as the button shows", training, 5)


def _first_page_sent(name: str) -> float:
    async def visit(url: str) -> None:
        async with new_tab(url) as tab:
            await tab.open(name)

    start = time.perf_counter()
    with serve() as server:
        asyncio.run(visit(server.url))
        return time.perf_counter() - start


def _first_chart(browser: Browser, name: str, chart: str, head_start: float) -> float:
    """In a browser with an empty cache. A server's head start is not counted."""
    with browser.new_context(viewport=PROJECTOR) as context:
        page = context.new_page()
        time.sleep(1)  # while the last round's window closes
        start = time.perf_counter()
        with serve() as server:
            if head_start:
                time.sleep(head_start)
                start = time.perf_counter()
            page.goto(f"{server.url}/{name}", wait_until="commit")
            page.wait_for_function("chart => document.querySelector(chart)", arg=chart)
            return time.perf_counter() - start


def _first_training(browser: Browser) -> float:
    with (
        tempfile.TemporaryDirectory() as empty,
        serve(env={"NUMBA_CACHE_DIR": empty}) as server,
        browser.new_context(viewport=PROJECTOR) as context,
    ):
        page = context.new_page()
        page.goto(f"{server.url}/word2vec")
        page.get_by_role("button", name="Train").click()
        return seconds(page.get_by_text("words/s").wait_for)
