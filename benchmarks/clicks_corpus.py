"""The Corpus page's views and controls, for `clicks`."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.clicks import Action


def actions(page: Page) -> Iterator[Action]:
    for view in ("Growth", "Unseen n-grams", "Reproduce", "Zipf", "Top n-grams", "3", "1"):
        yield view, page.get_by_role("radio", name=view, exact=True).click
    sentence = page.get_by_role("textbox", name="Try your own sentence")
    sentence.fill("The mice were running.")
    yield "a sentence", lambda: sentence.press("Enter")
    for drawer in ("Overrule", "Paste text", "Test text", "Prepare"):
        yield drawer, page.get_by_role("button", name=drawer).click
    for switch in ("Lower case", "Keep punctuation"):
        yield switch, page.get_by_text(switch, exact=True).click
