"""Every tab, export and command, on three samples, Brown and a 50 MB text.

A page's time runs from sending the click to the server's last message. Libraries are already
imported, and the kernel compiled, but no result for the text is cached.
"""

import asyncio
import json
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.client import Tab, new_tab
from benchmarks.measure import Row, alternate, data_folder, seconds, time_row
from benchmarks.server import LMCORE, PROJECTOR, chromium, serve, settle
from benchmarks.texts import large_text

Times = dict[str, float]

ON_A_SAMPLE = 0.2  # seconds
ON_BROWN = {"heatmap words": 0.3, "a cell": 0.3, "a sentence": 0.3, "order 3": 2}
RACE_EPOCHS = 60


def run() -> Iterator[Row]:
    brown = data_folder() / "brown/train.txt"
    with tempfile.TemporaryDirectory() as scratch, serve() as server:
        large = Path(scratch, "large.txt")
        large.write_bytes(large_text()[:49_900_000].rpartition(b"\n")[0])
        asyncio.run(_tour(server.url, "sample:python"))  # to warm the server
        texts = {
            "Toy": "sample:toy",
            "Tales": "sample:tales",
            "Small world": "sample:small_world",
            "Brown": str(brown),
            "50 MB": str(large),
        }
        for title, text in texts.items():
            pages = asyncio.run(_tour(server.url, text))
            for page, times in pages.items():
                limit = ON_A_SAMPLE if text.startswith("sample:") else None
                yield _summary(f"{title}, {page} page", times, limit)
            if title == "Brown":
                for click, limit in ON_BROWN.items():
                    yield time_row(f"Brown, trigrams: {click}", pages["smoothing"][click], limit)
            yield _summary(f"{title}, commands", _commands(text, scratch), None)
        with chromium() as browser:
            command, page_time = alternate(
                partial(_train_by_command, brown, scratch),
                partial(_train_on_page, browser, server.url, brown),
                rounds=3,
            )
    share = f"{command / page_time:.0%} ({page_time:.1f} s against {command:.1f} s)"
    work = f"Training on the page, charts live, against `lmcore embed`: Brown, {RACE_EPOCHS} epochs"
    yield Row(work, share, "80%", command / page_time >= 0.8)


def _summary(work: str, times: Times, limit: float | None) -> Row:
    slowest = sorted(times, key=times.__getitem__, reverse=True)[:4]
    result = ", ".join(f"{name} {times[name]:.2f} s" for name in slowest)
    work = f"{work}: slowest of {len(times)}"
    return (
        Row(work, result, f"{limit} s", times[slowest[0]] < limit) if limit else Row(work, result)
    )


async def _tour(url: str, text: str) -> dict[str, Times]:
    async with new_tab(url) as tab:
        if text.startswith("sample:"):
            opening = await tab.open("corpus", text.replace(":", "="))
        else:
            await tab.open("corpus")
            opening = await tab.upload("text.txt", Path(text).read_bytes())
        return {
            "corpus": {"opening": opening} | await _every_tab(tab),
            "smoothing": await _smoothing(tab),
            "word2vec": await _word2vec(tab),
        }


async def _every_tab(tab: Tab) -> Times:
    titles = [content.label for content in tab.all("tab")]
    times = {}
    for title in reversed(titles):
        times[title] = await tab.open_tab(title)
        for button in tab.all("download_button"):
            times[button.label] = await tab.download(button.label)
    return times


async def _smoothing(tab: Tab) -> Times:
    times = {"opening": await tab.open("smoothing"), "order 3": await tab.set("Order", 3)}
    times["heatmap words"] = await tab.set("Or these words", "we they the king is to")
    times["a cell"] = await tab.set("History h", "of the")
    times["a parameter"] = await tab.set("Add-one's k", 0.5)
    times["heatmap view"] = await tab.set("Heatmaps", "Ratio to unsmoothed")
    times |= await _every_tab(tab)
    await tab.open_tab("Score a sentence")
    times["a sentence"] = await tab.set("Your sentence", "They said that the soup is not warm.")
    await tab.open_tab("Experiments")
    times["learning curve"] = await tab.set("Vary", "Training size")
    times["parameter curve"] = await tab.set("Vary", "A parameter")
    return times | {"Tune": await tab.set("Tune all", True)}


async def _word2vec(tab: Tab) -> Times:
    times = {"opening": await tab.open("word2vec")}
    await tab.set("Full speed", True)
    times["Train"] = await tab.set("Train", True)
    while tab.timer:
        await tab.watch(1)
    times |= {"a word": await tab.set("Word", "they")} | await _every_tab(tab)
    await tab.open_tab("Explore the map")
    for view in ("t-SNE", "Your own axes", "PCA in 3D"):
        times[view] = await tab.set("View", view)
    return times | {"clusters": await tab.set("Colour by", "Cluster")}


def _commands(text: str, scratch: str) -> Times:
    commands = {
        "`tokens`": ["tokens", text],
        "`compare`": ["compare", text],
        "`compare --export`": ["compare", text, "--export", scratch],
        "`embed`": ["embed", text, "--out", str(Path(scratch, "vectors.txt"))],
    }
    return {name: seconds(partial(_lmcore, arguments)) for name, arguments in commands.items()}


def _lmcore(arguments: list[str]) -> bytes:
    return subprocess.run([*LMCORE, *arguments], capture_output=True, check=True).stdout


def _train_by_command(text: Path, scratch: str) -> float:
    options = ["--out", str(Path(scratch, "vectors.txt")), f"--epochs={RACE_EPOCHS}", "--json"]
    return float(json.loads(_lmcore(["embed", str(text), *options]))["train_seconds"])


def _train_on_page(browser: Browser, url: str, text: Path) -> float:
    """From the click to seeing that it has finished, with Chromium on the same machine."""
    with browser.new_context(viewport=PROJECTOR) as context:
        page = context.new_page()
        page.goto(f"{url}/word2vec?full_speed=true&epochs={RACE_EPOCHS}")
        page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(text)
        page.get_by_text("Only you can see your text").wait_for()
        settle(page)
        page.get_by_role("button", name="Train").click()
        return seconds(partial(page.get_by_role("button", name="Replay").wait_for, timeout=120_000))
