"""Tables of named columns, and which column holds the text."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

from lmcore.errors import LabError
from lmcore.text.decisions import FileError
from lmcore.text.tokens.scripts import UNSPACED, pattern

TEXT_NAMES = {"text", "texte", "sentence", "sentences", "body", "content", "文本", "句子"}
ROWS_JUDGED = 500

# About a word: something between spaces that has a letter and no digit, or two Chinese characters.
_WORD = rf"[{UNSPACED}]{{1,2}}|(?<!\S)[^\s\p{{L}}\d]*\p{{L}}[^\s\d{UNSPACED}]*+(?!\d)"


_WEB_REMNANT = re.compile(r"<br ?/?>|&(?:amp|lt|gt|quot|apos|nbsp|#\d{2,5}|#x[0-9a-fA-F]{2,4});")


class WhichColumnError(FileError):
    """The user must choose. A page catches this, and offers the `candidates`."""

    def __init__(self, problem: str, samples: dict[str, list[str]]) -> None:
        self.samples = samples
        self.candidates = candidates = list(samples)
        shown = ", ".join(candidates[:12]) + (", ..." if len(candidates) > 12 else "")
        super().__init__(f"{problem} Set the column (--column) to one of: {shown}.")


@dataclass(frozen=True)
class Table:
    columns: dict[str, list[str]]

    def text_column(self, wanted: str | None) -> str:
        """The column asked for; else one named for text; else the only one that reads like it."""
        if wanted:
            return self._named(wanted)
        words = {name: words_per_cell(cells) for name, cells in self.columns.items()}
        most = max(words.values(), default=0)
        if not most:
            raise LabError("No column of the table has any words. Choose a file with some text.")
        wordy = [name for name in words if words[name] > (max(most / 3, 1.5) if most > 1.5 else 0)]
        named = [name for name in wordy if name.casefold() in TEXT_NAMES]
        plainly = [name for name in words if words[name] and name.casefold() == "text"]
        for candidates in (named, plainly, wordy):
            if len(candidates) == 1:
                return candidates[0]
        raise WhichColumnError("More than one column could be the text.", self._samples(wordy))

    def prose(self, column: str) -> str:
        """A column's cells, kept apart by blank lines, without the HTML that scraping leaves."""
        text = "\n\n".join(self.columns[column]).replace("\r\n", "\n")
        return _WEB_REMNANT.sub(lambda m: "\n" if m[0][0] == "<" else html.unescape(m[0]), text)

    def _samples(self, names: list[str]) -> dict[str, list[str]]:
        return {name: [cell[:80] for cell in self.columns[name][:3]] for name in names}

    def _named(self, wanted: str) -> str:
        alike = [name for name in self.columns if name.casefold() == wanted.strip().casefold()]
        if not alike:
            raise WhichColumnError(
                f"No column is called {wanted}.", self._samples(list(self.columns))
            )
        return wanted if wanted in alike else alike[0]


def words_per_cell(cells: Sequence[str]) -> float:
    filled = [cell for cell in cells if cell.strip()]
    judged = filled[:: len(filled) // ROWS_JUDGED + 1]
    return sum(len(pattern(_WORD).findall(cell[:2000])) for cell in judged) / max(len(judged), 1)
