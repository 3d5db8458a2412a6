"""The record of how a file was read: what was decided, and what was left out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from lmcore.errors import LabError
from lmcore.text.tokens.scripts import UNSPACED, pattern
from lmcore.text.upload import FORMATS


class FileError(LabError):
    """One file can't be read. `upload` is its position among the uploads."""

    upload = 0


class NoTextError(FileError):
    """A picture, say, or an empty file. In a folder or an archive, it is passed over."""


@dataclass(frozen=True)
class Omission:
    count: int
    unit: str  # in the singular: word, row, byte, tag and so on
    reason: str

    @classmethod
    def of_words(cls, passages: Iterable[str], reason: str) -> "Omission":
        """A word is anything between spaces with a letter or digit, or one Chinese character."""
        word = pattern(rf"[{UNSPACED}]|[\p{{L}}\p{{N}}][^\s{UNSPACED}]*")
        return cls(sum(1 for text in passages for _ in word.finditer(text)), "word", reason)

    def __str__(self) -> str:
        amount = f"1 {self.unit} was" if self.count == 1 else f"{self.count:,} {self.unit}s were"
        return f"{amount} left out: {self.reason}" + "." * (not self.reason.endswith("."))


def added_up(*accounts: Iterable[Omission]) -> tuple[Omission, ...]:
    """One omission for each reason, and none of nothing."""
    totals: Counter[tuple[str, str]] = Counter()
    for omission in chain(*accounts):
        totals[omission.unit, omission.reason] += omission.count
    return tuple(Omission(count, unit, reason) for (unit, reason), count in totals.items() if count)


@dataclass(frozen=True)
class Decisions:
    """How one file was read. An archive has one of these for each file inside it."""

    name: str
    format: str  # one of FORMATS
    upload: int = 0  # the position of the upload that it came from
    encoding: str | None = None
    columns: tuple[str, ...] = ()
    column: str | None = None
    label_column: str | None = None
    header_row: int | None = None  # 0 for a table that has none
    sentences: str = "lines"  # one of SENTENCE_MODES
    left_out: tuple[Omission, ...] = ()
    excerpt: tuple[str, ...] = ()  # the start of each of the first paragraphs

    def leaving_out(self, *more: Omission) -> "Decisions":
        return replace(self, left_out=added_up(self.left_out, more))

    @property
    def has_whole_lines(self) -> bool:
        """Whether each of its paragraphs is already one sentence."""
        return self.sentences in ("single", "punkt")

    @property
    def choice(self) -> str:
        """What was chosen, in a sentence. Plain text needs none."""
        if self.format == "text":
            return ""
        chosen = f"read as {FORMATS[self.format]}"
        if len(self.columns) > 1:
            chosen += f", with the text in the column {self.column}"
        if self.label_column:
            chosen += f" and labels in the column {self.label_column}"
        return f"{chosen}."


@dataclass(frozen=True)
class Extract:
    """The prose that a format's reader found."""

    text: str
    left_out: Sequence[Omission] = ()
    sentences: str | None = None  # the sentence mode, if the format settles it
