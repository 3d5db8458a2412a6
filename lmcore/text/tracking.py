"""Reporting progress through a loop, without slowing the loop down."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from lmcore.progress import Progress

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.2


def tracked(items: Iterable[T], total: int, task: str, progress: Progress) -> Iterator[T]:
    """The items. A loop that is over in a blink reports nothing."""
    due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
    for done, item in enumerate(items):
        if time.monotonic() >= due:
            progress(task, done / total)
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        yield item
