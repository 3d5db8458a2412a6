"""Every view and control as a user feels it: from the click until Chromium has drawn the answer.

Each page's actions are listed in `tours`.
"""

import statistics
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.measure import Row, data_folder
from benchmarks.server import PROJECTOR, chromium, serve, settle, upload

PAGES = ("smoothing", "word2vec", "neural", "corpus")
QUIET = 350  # milliseconds without a change, after which a picture counts as drawn

# A change counts once the frame that holds it has been painted.
_STOPWATCH = """
window.acted = window.drawn = 0;
for (const gesture of ["pointerup", "keydown"])
    addEventListener(gesture, () => window.acted = performance.now(), true);
const paint = () => requestAnimationFrame(() => setTimeout(() => window.drawn = performance.now()));
const watcher = new MutationObserver(paint);
const watch = root => watcher.observe(root, {childList: true, characterData: true, subtree: true});
const attach = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
    const root = attach.call(this, options);
    watch(root);
    return root;
};
window.startWatching = () => {
    watch(document.body);
    // A canvas changes unseen, so the end of the page's run counts as a change too.
    const app = document.querySelector("[data-test-script-state]");
    watcher.observe(app, {attributeFilter: ["data-test-script-state"]});
};
"""
_IS_DRAWN = f"""() => document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-testid^=stSkeleton]")
    && performance.now() - Math.max(window.acted, window.drawn) > {QUIET}"""


def run() -> Iterator[Row]:
    data = data_folder()
    texts = {
        "the samples": (None, 0.2),
        "Brown": (data / "brown/train.txt", 0.5),
        "Moby Dick": (data / "nltk_data/corpora/gutenberg/melville-moby_dick.txt", 0.5),
    }
    with serve() as server, chromium() as browser:
        for title, (text, target) in texts.items():
            for name in PAGES:
                with browser.new_context(viewport=PROJECTOR) as context:
                    times = time_page(context.new_page(), f"{server.url}/{name}", text)
                yield _summary(f"The {name} page, on {title}", times, target, text is None)


def time_page(page: Page, url: str, text: Path | None = None) -> list[tuple[str, float]]:
    page.add_init_script(_STOPWATCH)
    page.goto(url)
    if text:
        upload(page, text)
    settle(page)
    page.wait_for_timeout(3000)  # A person looks before they click.
    page.evaluate("startWatching()")
    times = []
    for name, act in import_module(f"benchmarks.tours.{url.rpartition('/')[2]}").actions(page):
        page.wait_for_function(_IS_DRAWN)
        act()
        page.mouse.move(0, 0)  # or a button's tooltip would count, half a second later
        page.wait_for_function("window.drawn > window.acted")
        page.wait_for_function(_IS_DRAWN)
        times.append((name, page.evaluate("window.drawn - window.acted") / 1000))
    return times


def _summary(work: str, times: list[tuple[str, float]], target: float, is_capped: bool) -> Row:
    median = statistics.median(taken for _, taken in times)
    slowest = sorted(times, key=lambda timed: -timed[1])[:4]
    listed = ", ".join(f"{name} {taken:.2f} s" for name, taken in slowest)
    met = median <= target and (not is_capped or slowest[0][1] <= 0.5)
    return Row(
        work,
        f"median {median:.2f} s of {len(times)}; slowest: {listed}",
        f"{target} s" + ", none over 0.5 s" * is_capped,
        met,
    )
