"""How long work tells a page or a terminal how far it has got."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.2

Progress = Callable[[str, float], None]
"""Called with what is being done and the share of it that is finished, from 0 to 1."""


def silent(task: str, done: float) -> None:
    """The `Progress` that shows nothing."""


def tracked(items: Iterable[T], total: int, task: str, progress: Progress) -> Iterator[T]:
    """The items. A loop that is over in a blink reports nothing."""
    due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
    for done, item in enumerate(items):
        if time.monotonic() >= due:
            progress(task, done / total)
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        yield item
