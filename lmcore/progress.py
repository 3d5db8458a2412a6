"""How long work tells a page or a terminal how far it has got."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with what is being done and the share of it that is finished, from 0 to 1."""


def silent(task: str, done: float) -> None:
    """The `Progress` that shows nothing."""
