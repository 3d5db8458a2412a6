"""The neural page's views and controls, for `clicks`."""

from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Page

from benchmarks.clicks import Action

TRAINING = 600_000  # milliseconds that a run may take


def actions(page: Page) -> Iterator[Action]:
    def choose(*names: str) -> Iterator[Action]:
        for name in names:
            yield name, page.get_by_role("radio", name=name, exact=True).click

    def enter(label: str, text: str) -> Action:
        box = page.get_by_label(label, exact=True)
        box.fill(text)
        return label, partial(box.press, "Enter")

    def press(name: str) -> Action:
        return name, page.get_by_role("button", name=name).first.click

    yield from choose("2", "5", "3")
    for preset in "Tiny network", "Recommended":
        page.get_by_role("combobox", name="Preset").click()
        yield preset, page.get_by_role("option", name=preset).click
    yield press("Settings")
    yield enter("Seed", "7")
    yield "Full speed", page.get_by_text("Full speed", exact=True).click
    yield press("Settings")

    page.get_by_role("button", name="Train").click()
    page.get_by_role("button", name="Replay").wait_for(timeout=TRAINING)
    yield "the timeline", partial(page.get_by_role("slider", name="Timeline").press, "ArrowLeft")
    yield from choose("Why", "An unseen pair")
    yield "another pair", page.get_by_role("radio", name="→").nth(1).click
    yield enter("History h", "he said")
    yield enter("Word w", "the")
    yield from choose("The mixture", "Is it real?", "Inside")
    yield enter("History h", "it was")
    yield "another word", page.locator(".bars tr").nth(2).click
    yield from choose("Try it")
    yield enter("Your sentence", "He said that it was the end of the day.")
    yield from choose("Generate")
    yield enter("Prompt", "he said")
    yield from choose("Heatmaps")
    yield "a cell", page.locator("[data-name=neural] .cell").nth(9).click
    yield from choose("Export", "Race")
    yield press("Reset")
