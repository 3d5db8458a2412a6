"""The word2vec page's views and controls, for `clicks`."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.tours.gestures import Action, User


def actions(page: Page) -> Iterator[Action]:
    user = User(page)
    yield user.select("Preset", "Classic exercise")
    yield user.select("Preset", "Recommended")
    yield user.press("Settings")
    yield user.enter("Seed", "2")
    page.get_by_text("Full speed").click()  # It draws nothing.
    yield user.press("Settings")
    user.train()
    yield user.enter("Watch words", "man woman")
    yield user.slide("Timeline")

    yield from user.choose("Inside")
    yield user.press("Step")
    yield user.press("Step")
    yield from user.choose("Windows")
    yield user.slide("Window", "ArrowRight")
    yield from user.choose("Dot product")
    yield user.slide("c, up", "ArrowRight")
    yield from user.choose("Random draws", "Cost", "Ask")
    yield user.enter("A word, or a sum", "boy - man + woman")
    yield user.enter("as…", "boy")
    yield user.switch("Allow the inputs")
    yield user.enter("Odd one out", "man woman boy boat")
    yield from user.choose("Map")
    yield user.enter("Find a word", "boat")
    yield user.slide("Zoom", "ArrowRight")
    yield user.select("Colour by", "Cluster")
    yield user.select("Layout", "t-SNE")
    yield user.select("Layout", "Your own axes")
    yield user.enter("Left", "he man")
    yield user.enter("Your own list", "man woman boy girl boat")
    yield user.select("Layout", "PCA in 3D")
    yield from user.choose("Bias", "Count", "What did it learn?", "Plain text")
    yield from user.choose("Judge", "Compare runs", "Two spaces", "Export")
    yield user.select("Vectors", "By counting")
    yield from user.choose("Watch")
    yield user.press("Reset")
