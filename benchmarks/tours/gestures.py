"""What a person does on a page, as actions for `clicks` to time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from playwright.sync_api import Page

Action = tuple[str, Callable[[], object]]
"""A name, and one gesture that runs the page. Whatever precedes its `yield` is not timed."""

TRAINING = 600_000  # milliseconds that a run may take


@dataclass(frozen=True)
class User:
    page: Page

    def choose(self, *names: str) -> Iterator[Action]:
        for name in names:
            yield name, self.page.get_by_role("radio", name=name, exact=True).click

    def press(self, name: str) -> Action:
        return name, self.page.get_by_role("button", name=name).first.click

    def switch(self, label: str) -> Action:
        return label, self.page.get_by_text(label).first.click

    def enter(self, label: str, text: str) -> Action:
        box = self.page.get_by_label(label, exact=True)
        box.fill(text)
        return label, partial(box.press, "Enter")

    def slide(self, label: str, key: str = "ArrowLeft") -> Action:
        return label, partial(self.page.get_by_role("slider", name=label).press, key)

    def select(self, label: str, option: str) -> Action:
        self.page.get_by_role("combobox", name=label).click()
        return option, self.page.get_by_role("option", name=option).click

    def train(self) -> None:
        """To the end, untimed: training has benchmarks of its own."""
        self.page.get_by_role("button", name="Train").click()
        self.page.get_by_role("button", name="Replay").wait_for(timeout=TRAINING)
