"""The text inside Word and PDF files."""

import io
import logging
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from lmcore.errors import LabError
from lmcore.progress import Progress, tracked
from lmcore.text.limits import check_size

# Word keeps a second copy of each text box for old readers, and of text that has been moved.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
_RUNS = "./w:r | ./*[not(self::w:moveFrom)]/w:r | ./*/*/w:r"

_PAGE_NUMBER = re.compile(r"\A\d{1,4} *\n|\n *\d{1,4}\Z")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)[-\xad‐] *\n *([^\W\d_]+)(\S*) *")
_COMPOUND = re.compile(r"\b(?=(\w+-\w+))")

# A PDF names glyphs, so it may give a Chinese character as the radical that looks the same, or an
# Arabic letter in its joined form. Unicode's NFKC undoes all but these.
_RADICALS = str.maketrans(
    "⺎⺒⺓⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲",
    "兀巳幺民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀",
)
_GLYPHS = re.compile("[\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]")

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # It logs each flaw that it forgives.


def is_word(content: bytes) -> bool:
    return content.startswith(b"PK") and b"word/document" in content


def word_text(content: bytes, limit: int, progress: Progress) -> str:
    """Every paragraph in reading order, with those in tables, and tracked changes accepted."""
    with _damage_reported("Word file"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), limit)
        import docx

        paragraphs = docx.Document(io.BytesIO(content)).element.body.xpath(_PARAGRAPHS)
        reading = tracked(paragraphs, len(paragraphs), "Reading the Word file", progress)
        return "\n\n".join("".join(run.text for run in one.xpath(_RUNS)) for one in reading)


def pdf_text(content: bytes, limit: int, progress: Progress) -> str:
    import pypdf

    texts, size = [], 0
    with _damage_reported("PDF"):
        try:
            pages = pypdf.PdfReader(io.BytesIO(content)).pages
            for page in tracked(pages, len(pages), "Reading the PDF", progress):
                texts.append(_PAGE_NUMBER.sub("", page.extract_text().strip()))
                size += len(texts[-1].encode(errors="replace"))
                check_size(size, limit)
        except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
            raise LabError("The PDF is locked. Save a copy with no password.") from None
        except pypdf.errors.LimitReachedError:
            raise LabError("The PDF is too large once unpacked. Use a part of it.") from None
    if not size:
        raise LabError(
            "The PDF has no text, so it is probably scanned. Run text recognition (OCR) on it."
        )
    return _join_broken_words(_GLYPHS.sub(_letters, "\n".join(texts)))


def _letters(glyph: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", glyph[0]).translate(_RADICALS)


def _join_broken_words(text: str) -> str:
    """A hyphen at a line's end stays only before a capital, or in a compound used elsewhere."""
    compounds = set(_COMPOUND.findall(text.lower()))

    def join(match: re.Match[str]) -> str:
        head, tail, rest = match.groups()
        is_compound = tail.istitle() or f"{head}-{tail}".lower() in compounds
        return f"{head}{'-' if is_compound else ''}{tail}{rest}\n"

    return _BROKEN_WORD.sub(join, text)


@contextmanager
def _damage_reported(kind: str) -> Iterator[None]:
    try:
        yield
    except LabError:
        raise
    except Exception as error:  # Given a broken file, the parsers raise almost anything.
        raise LabError(
            f"The {kind} is damaged or locked. Open it and save a new copy, or plain text."
        ) from error
