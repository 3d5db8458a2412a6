"""Clicks on the smoothing page as a user feels them: the server's time, and then the browser's."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial

from playwright.sync_api import Page

from benchmarks.measure import Row
from benchmarks.server import PROJECTOR, chromium, serve, settle

_STOPWATCH = """
addEventListener("pointerup", () => window.clicked = performance.now(), true);
new MutationObserver(() => window.changed = performance.now())
    .observe(document.querySelector("[data-testid=stMain]"), {childList: true, subtree: true});
"""


def run() -> Iterator[Row]:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(f"{server.url}/smoothing")
        settle(page)
        page.evaluate(_STOPWATCH)
        clicks: dict[str, list[Callable[[], None]]] = {
            "a heatmap's cell": [partial(_click_cell, page, cell) for cell in range(9, 14)],
            "an order": [page.get_by_role("radio", name=n, exact=True).click for n in "13452"],
            "a tab": [tab.click for tab in reversed(page.get_by_role("tab").all())],
        }
        for name, group in clicks.items():
            times = [_until_drawn(page, click) for click in group]
            result = f"{statistics.median(times):.2f} s (slowest {max(times):.2f} s)"
            yield Row(f"Tales, from a click on {name} until Chromium has redrawn the page", result)


def _click_cell(page: Page, cell: int) -> None:
    point = page.locator(".js-plotly-plot", has_text="Unsmoothed").locator(".point").nth(cell)
    point.hover(force=True)
    page.wait_for_timeout(200)  # Plotly takes a click only on a point that it is hovering over.
    point.click(force=True)


def _until_drawn(page: Page, click: Callable[[], None]) -> float:
    before = page.url
    click()
    page.wait_for_url(lambda url: url != before)
    page.wait_for_timeout(2500)
    return page.evaluate("changed - clicked") / 1000
