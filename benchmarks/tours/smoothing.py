"""The smoothing page's views and controls, for `clicks`."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.tours.gestures import Action, User


def actions(page: Page) -> Iterator[Action]:
    user = User(page)
    yield from user.choose("3", "1", "2")
    for name, cell in (("katz", 9), ("kneser_ney", 20), ("good_turing", 35)):
        yield f"a cell of {name}", page.locator(f"[data-name={name}] .cell").nth(cell).click
    for name, label in (("add_one", "Add-one's k"), ("kneser_ney", "Kneser-Ney discount D")):
        yield f"the bar of {name}", page.locator(f".bars [data-name={name}]").click
        yield user.slide(label)
    yield user.press("Open every number")
    page.keyboard.press("Escape")
    yield "one heatmap large", page.locator("[data-open=katz]").click
    yield "all the heatmaps", page.locator("[data-open='']").click
    yield user.select("Colours", "Ratio to unsmoothed")
    yield user.enter("Or these words", "the of and he said was")
    yield from user.choose("Scores", "All the workings", "How it works", "2. Divide")
    yield from user.choose("Where the mass goes")
    yield user.enter("History h", "he")
    yield from user.choose(
        "Good-Turing", "Counts of counts", "Kneser-Ney", "Interpolation", "Try it"
    )
    yield user.enter("Your sentence", "He said that it was the end of the day.")
    yield from user.choose("Bits", "Generate")
    yield user.enter("Prompt", "he said")
    yield from user.choose("Check my answer")
    yield user.enter("Your answer", "1/7")
    yield from user.choose("Classify", "Experiments", "Training size", "A parameter")
    yield user.press("Tune all")
    yield from user.choose("Is it real?", "Export", "Compare", "Heatmaps")
    yield user.press("Smoothers")
    yield "another smoother", page.get_by_role("button", name="Witten-Bell").click
    yield user.press("Parameters")
    yield user.slide("Absolute discount D")
    yield user.press("Counting")
    yield from user.choose("Textbook")
    yield user.enter("Seed", "7")
