"""The lines of a PDF, and where each is printed."""

import io
import logging
import math
import re
import unicodedata
from collections import defaultdict, deque
from typing import Any

from lmcore.errors import LabError
from lmcore.progress import Progress, tracked
from lmcore.text.decisions import Extract, NoTextError, Omission
from lmcore.text.formats.archives import damage_reported
from lmcore.text.layout.printed import PrintedLine, paragraphs_of_pages
from lmcore.text.limits import check_size

# A PDF names glyphs, so it may give a Chinese character as the radical that looks the same, or an
# Arabic letter in its joined form. Unicode's NFKC undoes all but these.
_RADICALS = str.maketrans(
    "⺎⺒⺓⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲",
    "兀巳幺民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀",
)
_GLYPHS = re.compile("[\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]")

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # It logs each flaw that it forgives.


def read_pdf(content: bytes, limit: int, progress: Progress) -> Extract:
    import pypdf

    pages, size = [], 0
    with damage_reported("PDF"):
        try:
            printed = pypdf.PdfReader(io.BytesIO(content)).pages
            for page in tracked(printed, len(printed), "Reading the PDF", progress):
                pages.append(_lines(page))
                size += sum(len(line.text.encode(errors="replace")) for line in pages[-1])
                check_size(size, limit)
        except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
            raise LabError("The PDF is locked. Save a copy with no password.") from None
        except pypdf.errors.LimitReachedError:
            raise LabError("The PDF is too large once unpacked. Use a part of it.") from None
    if not size:
        raise NoTextError(
            "The PDF has no text, so it is probably scanned. Run text recognition (OCR) on it."
        )
    text, left_out = paragraphs_of_pages(pages)
    blank = Omission(pages.count([]), "page", "blank or scanned, with no text to read")
    return Extract(text, [*left_out, blank], "wrapped")


def _lines(page: Any) -> list[PrintedLine]:
    pieces: list[list[PrintedLine]] = [[]]  # of each line

    def visit(text: str, to_page: list[float], to_text: list[float], _: Any, size: float) -> None:
        height = to_text[4] * to_page[1] + to_text[5] * to_page[3] + to_page[5]
        size *= math.hypot(*to_text[2:4]) * math.hypot(*to_page[2:4])
        first, *others = text.split("\n")
        pieces[-1].append(PrintedLine(first, height, size))
        pieces.extend([PrintedLine(other, math.nan, size)] for other in others)

    text = page.extract_text(visitor_text=visit)
    # The visitor may see a piece twice, so it gives only the places. The page gives the words.
    places: dict[str, deque[PrintedLine]] = defaultdict(deque)
    for line in filter(None, pieces):
        longest = max(line, key=lambda piece: len(piece.text.strip()))
        places["".join(piece.text for piece in line).strip()].append(longest)
    lines = []
    for words in filter(None, map(str.strip, text.split("\n"))):
        place = places[words].popleft() if places[words] else PrintedLine("", math.nan, math.nan)
        lines.append(place._replace(text=_GLYPHS.sub(_letters, words)))
    return lines


def _letters(glyph: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", glyph[0]).translate(_RADICALS)
