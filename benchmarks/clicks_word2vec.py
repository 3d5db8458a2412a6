"""The word2vec page's views and controls, for `clicks`."""

from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Page

from benchmarks.clicks import Action


def actions(page: Page) -> Iterator[Action]:
    def choose(*names: str) -> Iterator[Action]:
        for name in names:
            yield name, page.get_by_role("radio", name=name, exact=True).click

    def press(name: str) -> Action:
        return name, page.get_by_role("button", name=name).first.click

    def enter(label: str, text: str) -> Action:
        box = page.get_by_label(label, exact=True)
        box.fill(text)
        return label, partial(box.press, "Enter")

    def slide(label: str, key: str = "ArrowRight") -> Action:
        return label, partial(page.get_by_role("slider", name=label).press, key)

    def select(label: str, option: str) -> Action:
        page.get_by_role("combobox", name=label).click()
        return option, page.get_by_role("option", name=option).click

    yield select("Preset", "Classic exercise")
    yield select("Preset", "Recommended")
    yield press("Settings")
    yield enter("Seed", "2")
    page.get_by_text("Full speed").click()  # It draws nothing.
    yield press("Settings")
    page.get_by_role("button", name="Train").click()  # Training has a benchmark of its own.
    page.get_by_role("button", name="Replay").wait_for(timeout=300_000)
    yield enter("Watch words", "man woman")
    yield slide("Timeline", "ArrowLeft")

    yield from choose("Inside")
    yield press("Step")
    yield press("Step")
    yield from choose("Windows")
    yield slide("Window")
    yield from choose("Dot product")
    yield slide("c, up")
    yield from choose("Random draws", "Cost", "Ask")
    yield enter("A word, or a sum", "boy - man + woman")
    yield enter("as…", "boy")
    yield "Allow the inputs", page.get_by_text("Allow the inputs").click
    yield enter("Odd one out", "man woman boy boat")
    yield from choose("Map")
    yield enter("Find a word", "boat")
    yield slide("Zoom")
    yield select("Colour by", "Cluster")
    yield select("Layout", "t-SNE")
    yield select("Layout", "Your own axes")
    yield enter("Left", "he man")
    yield enter("Your own list", "man woman boy girl boat")
    yield select("Layout", "PCA in 3D")
    yield from choose("Bias", "Count", "What did it learn?", "Plain text")
    yield from choose("Judge", "Compare runs", "Two spaces", "Export")
    yield select("Vectors", "By counting")
    yield from choose("Watch")
    yield press("Reset")
