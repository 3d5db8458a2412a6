"""The long waits: each view and command on a 50 MB text, and training with the charts live.

A view's time runs from sending the click to the server's last message. Libraries are already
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
from benchmarks.server import LMCORE, PROJECTOR, chromium, serve, settle, upload
from benchmarks.texts import large_text

Times = dict[str, float]

RACE_EPOCHS = 60
PANELS = {
    "corpus": "growth top unseen",
    "smoothing": "scores workings counts mass evidence continuation weights sentence generate "
    "significance experiments",
    "word2vec": "step ask map bias counting pmi judge",
}


def run() -> Iterator[Row]:
    brown = data_folder() / "brown/train.txt"
    with tempfile.TemporaryDirectory() as scratch, serve() as server:
        large = Path(scratch, "large.txt")
        large.write_bytes(large_text()[:49_900_000].rpartition(b"\n")[0])
        asyncio.run(
            _tour(server.url, b"The cat sat on the mat. A dog ran by.\n" * 50)
        )  # to warm it
        pages = asyncio.run(_tour(server.url, large.read_bytes()))
        for page, times in pages.items():
            yield _slowest(f"50 MB, the {page} page", times)
        for click in ("experiments", "Tune all"):
            yield time_row(f"50 MB: {click}", pages["smoothing"][click], 3)
        for title, text in {"The tales": "sample:tales", "Brown": brown, "50 MB": large}.items():
            yield _slowest(f"{title}, whole commands", _commands(str(text), scratch))
        with chromium() as browser:
            command, page_time = alternate(
                partial(_train_by_command, brown, scratch),
                partial(_train_on_page, browser, server.url, brown),
                rounds=3,
            )
    share = f"{command / page_time:.0%} ({page_time:.1f} s against {command:.1f} s)"
    work = f"Training on the page, charts live, against `lmcore embed`: Brown, {RACE_EPOCHS} epochs"
    yield Row(work, share, "80%", command / page_time >= 0.8)


def _slowest(work: str, times: Times) -> Row:
    slowest = sorted(times, key=times.__getitem__, reverse=True)[:6]
    return Row(work, ", ".join(f"{name} {times[name]:.2f} s" for name in slowest))


async def _tour(url: str, text: bytes) -> dict[str, Times]:
    async with new_tab(url) as tab:
        await tab.open("corpus")
        pages = {"corpus": {"upload": await tab.upload("text.txt", text)}}
        for page, panels in PANELS.items():
            times = pages.setdefault(page, {})
            times["opening"] = await tab.open(page)
            times |= {panel: await tab.show(panel) for panel in panels.split()}
            if page == "smoothing":
                times |= await _experiments(tab)
        if tab.errors:
            raise RuntimeError(tab.errors[0])
        return pages


async def _experiments(tab: Tab) -> Times:
    times = {vary: await tab.set("Vary", vary) for vary in ("Training size", "A parameter")}
    return times | {"Tune all": await tab.set("Tune all", True)}


def _commands(text: str, scratch: str) -> Times:
    vectors = ["--out", str(Path(scratch, "vectors.txt"))]
    commands = {
        "`tokens`": ["tokens", text],
        "`compare`": ["compare", text],
        "`compare --export`": ["compare", text, "--export", str(Path(scratch, "models"))],
        "`explain`": ["explain", text, "--history", "of", "--word", "the"],
        "`embed`": ["embed", text, *vectors],
        "`embed --method svd`": ["embed", text, "--method", "svd", *vectors],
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
        upload(page, text)
        settle(page)
        page.get_by_role("button", name="Train").click()
        return seconds(partial(page.get_by_role("button", name="Replay").wait_for, timeout=120_000))
