"""What a table's cells look like: names, figures or prose."""

from collections.abc import Sequence

from lmcore.text.tokens.scripts import UNSPACED, pattern

Row = list[str]

TEXT_NAMES = {"text", "texte", "sentence", "sentences", "body", "content", "文本", "句子"}
ROWS_JUDGED = 500
TITLE_ROWS = 10

# About a word: something between spaces that has a letter and no digit, or two Chinese characters.
_WORD = rf"[{UNSPACED}]{{1,2}}|(?<!\S)[^\s\p{{L}}\d]*\p{{L}}[^\s\d{UNSPACED}]*+(?!\d)"


def spread(cells: Sequence[str]) -> list[str]:
    """Some filled cells from all down a column."""
    filled = list(filter(str.strip, cells))
    return filled[:: len(filled) // ROWS_JUDGED + 1]


def words_per_cell(cells: Sequence[str]) -> float:
    judged = spread(cells)
    return sum(len(pattern(_WORD).findall(cell[:2000])) for cell in judged) / max(len(judged), 1)


def names_text(row: Row, wanted: str | None = None) -> bool:
    """Whether a cell is the name of the column wanted, or else a usual name for the text."""
    names = {wanted.strip().casefold()} if wanted and not wanted.isdigit() else TEXT_NAMES
    return any(cell.strip().casefold() in names for cell in row)


def shortened(cell: str, width: int) -> str:
    return " ".join(cell[:width].split()) + "..." * (len(cell) > width)


def listed(cells: Sequence[str]) -> str:
    return shortened(", ".join(filter(str.strip, cells)), 80)
