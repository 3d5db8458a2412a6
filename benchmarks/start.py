"""How soon things begin: the help text, the first chart, and a new install's first Train click."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Browser

from benchmarks.measure import Row, alternate, seconds, time_row
from benchmarks.server import LMCORE, PROJECTOR, chromium, serve

CHARTS = {"smoothing": ".cell", "word2vec": "canvas", "neural": "canvas", "corpus": "canvas"}
_IS_THERE = """chart => document.querySelector(chart)
    || [...document.querySelectorAll("*")].some(one => one.shadowRoot?.querySelector(chart))"""


def run() -> Iterator[Row]:
    command = [*LMCORE, "--help"]
    (helping,) = alternate(lambda: seconds(lambda: subprocess.check_output(command)))
    yield time_row("`lmcore --help`", helping, 0.3)
    with chromium() as browser:
        for name, chart in CHARTS.items():
            (cold,) = alternate(partial(_first_chart, browser, name, chart))
            yield time_row(f"From starting the server until Chromium draws a {name} chart", cold, 3)
        (training,) = alternate(partial(_first_training, browser), rounds=3)
    yield time_row("A new install's first Train click, as soon as the button shows", training, 5)


def _first_chart(browser: Browser, name: str, chart: str) -> float:
    """In a browser with an empty cache."""
    with browser.new_context(viewport=PROJECTOR) as context:
        page = context.new_page()
        time.sleep(1)  # while the last round's window closes
        start = time.perf_counter()
        with serve() as server:
            page.goto(f"{server.url}/{name}", wait_until="commit")
            page.wait_for_function(_IS_THERE, arg=chart)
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
        return seconds(page.get_by_text("s left").wait_for)
