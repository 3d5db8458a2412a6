"""Tables of named columns: which holds the text, and which the labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from lmcore.text.decisions import FileError, NoTextError, Omission
from lmcore.text.formats.tables.cells import TEXT_NAMES, listed, shortened, words_per_cell

_LABEL_NAMES = (
    "label", "labels", "class", "category", "sentiment", "polarity", "target", "author",
    "language", "lang", "topic", "genre",
)  # fmt: skip
_MOST_CLASSES = 50
_SAMPLES, _SAMPLE_WIDTH, _COLUMNS_SHOWN = 3, 80, 12


class WhichColumnError(FileError):
    """The user must choose. A page offers the `candidates`, each with its `samples`."""

    def __init__(self, problem: str, option: str, samples: dict[str, list[str]]) -> None:
        self.samples, self.candidates = samples, list(samples)
        shown = [
            f"{name} ({shortened(cells[0], 30)!r})" if cells else name
            for name, cells in islice(samples.items(), _COLUMNS_SHOWN)
        ]
        more = ", ..." if len(samples) > len(shown) else ""
        super().__init__(f"{problem} Set {option} to one of: {', '.join(shown)}{more}.")


@dataclass(frozen=True)
class Table:
    """The columns are equally long."""

    columns: dict[str, list[str]]
    left_out: Sequence[Omission] = ()
    header_row: int | None = None

    def text_column(self, wanted: str | None) -> str:
        """The column asked for; else one named for text; else the only one that reads like it."""
        option = "the column (--column)"
        if wanted and self.columns:
            return self._named(wanted, option)
        words = {name: words_per_cell(cells) for name, cells in self.columns.items()}
        most = max(words.values(), default=0)
        if not most:
            found = "No column of the table has any words" if words else "The text is empty"
            raise NoTextError(f"{found}. Choose a file with some sentences in it.")
        wordy = [name for name in words if words[name] > (max(most / 3, 1.5) if most > 1.5 else 0)]
        named = [name for name in wordy if name.casefold() in TEXT_NAMES]
        plainly = [name for name in words if words[name] and name.casefold() == "text"]
        varied = [name for name in wordy if most <= 1.5 and not _has_few_values(self.columns[name])]
        for candidates in (named, plainly, wordy, varied):
            if len(candidates) == 1:
                return candidates[0]
        problem = "More than one column could be the text."
        raise WhichColumnError(problem, option, self._samples(wordy))

    def label_column(self, wanted: str | None, text_column: str) -> str | None:
        """The column asked for; else one named for labels; else the only one of a few values."""
        if wanted:
            return self._named(wanted, "the label column (FILE::label-column=NAME)")
        others = {name.casefold(): name for name in self.columns if name != text_column}
        if named := [others[name] for name in _LABEL_NAMES if name in others]:
            return named[0]
        few = [name for name in others.values() if _has_few_values(self.columns[name])]
        return few[0] if len(few) == 1 else None

    def unused(self, *used: str | None) -> Omission:
        others = [name for name in self.columns if name not in used and any(self.columns[name])]
        return Omission(len(others), "column", listed(others))

    def _named(self, wanted: str, option: str) -> str:
        alike = [name for name in self.columns if name.casefold() == wanted.strip().casefold()]
        if not alike:
            samples = self._samples(list(self.columns))
            raise WhichColumnError(f"No column is called {wanted}.", option, samples)
        return wanted if wanted in alike else alike[0]

    def _samples(self, names: list[str]) -> dict[str, list[str]]:
        firsts = {name: islice(filter(str.strip, self.columns[name]), _SAMPLES) for name in names}
        return {name: [shortened(cell, _SAMPLE_WIDTH) for cell in firsts[name]] for name in names}


def _has_few_values(cells: list[str]) -> bool:
    return 1 < len(set(cells) - {""}) <= min(_MOST_CLASSES, len(cells) - cells.count("") - 1)
