"""The Corpus page's views and controls, for `clicks`."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.tours.gestures import Action, User


def actions(page: Page) -> Iterator[Action]:
    user = User(page)
    yield from user.choose("Growth", "Unseen n-grams", "Reproduce", "Zipf", "Top n-grams", "3", "1")
    yield user.enter("Try your own sentence", "The mice were running.")
    yield from map(user.press, ("Overrule", "Paste text", "Test text", "Prepare"))
    yield from map(user.switch, ("Lower case", "Keep punctuation"))
