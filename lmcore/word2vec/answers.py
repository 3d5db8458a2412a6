"""What a query returns: plain lists and records, which a notebook shows as tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from lmcore import display

DIVERGED = "These vectors come from a run that diverged, so their answers mean nothing."


def warning_html(diverged: bool) -> str:
    return display.paragraph(DIVERGED, bold=True) if diverged else ""


class Match(NamedTuple):
    word: str
    cosine: float


class Matches(list[Match]):
    """Words with their cosines. `title` says what they were compared with."""

    def __init__(self, matches: Iterable[Match], title: str, diverged: bool = False) -> None:
        super().__init__(matches)
        self.title = title
        self.diverged = diverged

    def __repr__(self) -> str:
        listed = super().__repr__()
        return f"<From a run that diverged, so meaningless: {listed}>" if self.diverged else listed

    def _repr_html_(self) -> str:
        rows = [(word, f"{cosine:.3f}") for word, cosine in self]
        return warning_html(self.diverged) + display.table(["Word", "Cosine"], rows, self.title)


@dataclass(frozen=True)
class Analogy:
    """a is to b as c is to what? The answers are the words nearest to b - a + c."""

    a: str
    b: str
    c: str
    answers: Matches
    nearest_input: Match | None  # set if one of a, b and c was left out, but nearer than any answer
    expected: Match | None
    expected_rank: int | None  # 1 is the first answer

    def _repr_html_(self) -> str:
        remarks = []
        if self.expected:
            remarks.append(f"“{self.expected.word}” ranks {self.expected_rank:,}.")
        if self.nearest_input:
            remarks.append(f"“{self.nearest_input.word}” is nearer still, but is in the question.")
        return self.answers._repr_html_() + "".join(map(display.paragraph, remarks))
