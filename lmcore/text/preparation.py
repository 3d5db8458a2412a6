"""The choices that turn text into tokens."""

from dataclasses import dataclass

from lmcore.settings import Settings, setting


@dataclass(frozen=True)
class Preparation(Settings):
    pretokenized: bool = setting(
        bool, False, "Pretokenised", "A line is a sentence, and white space separates tokens."
    )
