"""How soon things begin: the help text, the first chart, and a new install's first Train click."""

import subprocess
import tempfile
import time
from collections.abc import Iterator

from playwright.sync_api import Browser

from benchmarks.measure import Row, alternate, seconds, time_row
from benchmarks.server import LMCORE, PROJECTOR, chromium, serve


def run() -> Iterator[Row]:
    command = [*LMCORE, "--help"]
    (helping,) = alternate(lambda: seconds(lambda: subprocess.check_output(command)))
    yield time_row("`lmcore --help`", helping, 0.3)
    with chromium() as browser:
        smoothing, word2vec, training = alternate(
            lambda: _first_chart(browser, "smoothing", ".bartext"),
            lambda: _first_chart(browser, "word2vec", "canvas"),
            lambda: _first_training(browser),
        )
    yield time_row("From starting the server to the first smoothing chart", smoothing, 3)
    yield time_row("From starting the server to the first word2vec chart", word2vec, 3)
    yield time_row("From the first Train click to movement, with nothing compiled", training, 5)


def _first_chart(browser: Browser, name: str, chart: str) -> float:
    """In a browser with an empty cache, sharing the machine with the server."""
    with browser.new_context(viewport=PROJECTOR) as context:
        page, start = context.new_page(), time.perf_counter()
        with serve() as server:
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
