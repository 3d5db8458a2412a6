"""The neural page's views and controls, for `clicks`."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.tours.gestures import Action, User


def actions(page: Page) -> Iterator[Action]:
    user = User(page)
    yield from user.choose("2", "5", "3")
    for preset in "Tiny network", "Recommended":
        yield user.select("Preset", preset)
    yield user.press("Settings")
    yield user.enter("Seed", "7")
    yield user.switch("Full speed")
    yield user.press("Settings")

    user.train()
    yield user.slide("Timeline")
    yield from user.choose("Why", "An unseen pair")
    yield "another pair", page.get_by_role("radio", name="→").nth(1).click
    yield user.enter("History h", "he said")
    yield user.enter("Word w", "the")
    yield from user.choose("The mixture", "Is it real?", "Inside")
    yield user.enter("History h", "it was")
    yield "another word", page.locator(".bars tr").nth(2).click
    yield from user.choose("Try it")
    yield user.enter("Your sentence", "He said that it was the end of the day.")
    yield from user.choose("Generate")
    yield user.enter("Prompt", "he said")
    yield from user.choose("Heatmaps")
    yield "a cell", page.locator("[data-name=neural] .cell").nth(9).click
    yield from user.choose("Export", "Race")
    yield user.press("Reset")
