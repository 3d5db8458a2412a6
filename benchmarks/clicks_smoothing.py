"""The smoothing page's views and controls, for `clicks`."""

from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Page

from benchmarks.clicks import Action


def actions(page: Page) -> Iterator[Action]:
    def choose(*names: str) -> Iterator[Action]:
        for name in names:
            yield name, page.get_by_role("radio", name=name, exact=True).click

    def enter(label: str, text: str) -> Action:
        box = page.get_by_label(label, exact=True)
        box.fill(text)
        return label, partial(box.press, "Enter")

    def slide(label: str) -> Action:
        return label, partial(page.get_by_role("slider", name=label).press, "ArrowLeft")

    yield from choose("3", "1", "2")
    for name, cell in (("katz", 9), ("kneser_ney", 20), ("good_turing", 35)):
        yield f"a cell of {name}", page.locator(f"[data-name={name}] .cell").nth(cell).click
    for name, label in (("add_one", "Add-one's k"), ("kneser_ney", "Kneser-Ney discount D")):
        yield f"the bar of {name}", page.locator(f".bars [data-name={name}]").click
        yield slide(label)
    yield "one heatmap large", page.locator("[data-open=katz]").click
    yield "all the heatmaps", page.locator("[data-open='']").click
    page.get_by_role("combobox", name="Colours").click()
    yield "ratios", page.get_by_role("option", name="Ratio to unsmoothed").click
    yield enter("Or these words", "the of and he said was")
    yield from choose("Scores", "All the workings", "How it works", "2. Divide")
    yield from choose("Where the mass goes")
    yield enter("History h", "he")
    yield from choose("Good-Turing", "Counts of counts", "Kneser-Ney", "Interpolation", "Try it")
    yield enter("Your sentence", "He said that it was the end of the day.")
    yield from choose("Bits", "Generate")
    yield enter("Prompt", "he said")
    yield from choose("Check my answer")
    yield enter("Your answer", "1/7")
    yield from choose("Classify", "Experiments", "Training size", "A parameter")
    yield "Tune all", page.get_by_role("button", name="Tune all").click
    yield from choose("Is it real?", "Export", "Compare", "Heatmaps")
    yield "Smoothers", page.get_by_role("button", name="Smoothers").click
    yield "another smoother", page.get_by_role("button", name="Witten-Bell").click
    yield "Parameters", page.get_by_role("button", name="Parameters").click
    yield slide("Absolute discount D")
    yield "Counting", page.get_by_role("button", name="Counting").click
    yield from choose("Textbook")
    yield enter("Seed", "7")
