"""The user's own texts. They live in their tab, in memory, and nowhere else."""

import uuid
from dataclasses import dataclass, field
from typing import Any

from lmcore.text import Upload


@dataclass(frozen=True, eq=False)
class Files:
    """Files that make one text. Each carries its own overrulings."""

    uploads: tuple[Upload, ...]
    is_new: bool = True  # False if these are the kept files with an overruling changed
    tag: str = field(default_factory=lambda: uuid.uuid4().hex)  # names them in cache keys

    @property
    def title(self) -> str:
        others = len(self.uploads) - 1
        return self.uploads[0].name + (f" and {others} more" if others else "")

    def overruled(self, number: int, is_new: bool, **options: Any) -> "Files":
        uploads = list(self.uploads)
        uploads[number] = uploads[number].overruled(**options)
        return Files(tuple(uploads), is_new)


@dataclass
class Slot:
    """New files, or a new overruling, are only offered. They are kept once they have been read."""

    kept: Files | None = None
    offered: Files | None = None

    def offer(self, files: Files) -> None:
        self.offered = files

    def overrule(self, number: int, **options: Any) -> None:
        """Offer the kept files again, with other options for one of them."""
        if self.kept:
            self.offered = self.kept.overruled(number, False, **options)

    def answer(self, number: int, **options: Any) -> None:
        """Settle something that one of the offered files left unclear."""
        if self.offered:
            self.offered = self.offered.overruled(number, self.offered.is_new, **options)

    def accept(self) -> None:
        self.kept, self.offered = self.offered or self.kept, None

    def withdraw(self) -> None:
        self.offered = None
