"""A file of any format -> its paragraphs, and a record of what was decided on the way."""

import codecs
import re
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path, PurePath

from lmcore.errors import LabError
from lmcore.progress import Progress
from lmcore.text.formats import layout, office
from lmcore.text.formats.decoding import decode, detect_encoding
from lmcore.text.formats.delimited import looks_delimited, read_delimited
from lmcore.text.formats.json_lines import looks_like_json, read_json_lines
from lmcore.text.limits import SCRIPT_LIMIT, check_size
from lmcore.text.preparation import Preparation
from lmcore.text.tokens.sentences import split_with_punkt

_EXCERPT_PARAGRAPHS = 10
_EXCERPT_WIDTH = 500  # characters


@dataclass(frozen=True)
class Upload:
    """A file in memory."""

    name: str
    content: bytes

    @classmethod
    def from_path(cls, path: str | Path) -> "Upload":
        path = Path(path)
        try:
            check_size(path.stat().st_size, SCRIPT_LIMIT)
            return cls(path.name, path.read_bytes())
        except OSError as error:
            raise LabError(f"Can't read {path}: {error.strerror}.") from error

    @classmethod
    def from_text(cls, name: str, text: str) -> "Upload":
        return cls(name, text.encode("utf-8-sig", errors="replace"))


@dataclass(frozen=True)
class Decisions:
    """How one file was read."""

    name: str
    format: str
    encoding: str | None = None
    column: str | None = None
    columns: tuple[str, ...] = ()
    sentences: str = "lines"  # one of SENTENCE_MODES
    gutenberg: bool = False  # whether Project Gutenberg's header and licence were left out
    excerpt: tuple[str, ...] = ()  # the start of each of the first paragraphs


def paragraphs_of(
    upload: Upload, preparation: Preparation, limit: int, progress: Progress
) -> tuple[str, Decisions]:
    """The file's text with a paragraph on each line."""
    try:
        text, decisions = _open(upload, preparation, limit, progress)
        if not preparation.pretokenized:
            text, decisions = _lay_out(text, decisions, preparation.sentences, progress)
        if not any(map(str.isalnum, text)):
            found = "has only punctuation, and no words" if text.strip() else "is empty"
            raise LabError(f"The text {found}. Choose a file with some sentences in it.")
    except LabError as error:
        error.args = (f"{upload.name}: {error}",)
        raise
    return text, replace(decisions, excerpt=_excerpt(text))


def _excerpt(text: str) -> tuple[str, ...]:
    lines = (line[0].strip() for line in re.finditer(r"\S.*", text))
    return tuple(
        line if len(line) <= _EXCERPT_WIDTH else line[:_EXCERPT_WIDTH].rsplit(" ", 1)[0]
        for line in islice(lines, _EXCERPT_PARAGRAPHS)
    )


def _open(
    upload: Upload, preparation: Preparation, limit: int, progress: Progress
) -> tuple[str, Decisions]:
    name, content = upload.name, upload.content
    suffix = PurePath(name).suffix.lower()
    if content.startswith(b"%PDF-") or (content and suffix == ".pdf"):
        return office.pdf_text(content, limit, progress), Decisions(name, "PDF")
    if office.is_word(content) or (content and suffix == ".docx"):
        return office.word_text(content, limit, progress), Decisions(name, "Word")
    if content.startswith(rb"{\rtf"):
        raise LabError("This is rich text (RTF). Save it as plain text or as a Word file (.docx).")

    # An encoding named for one file must not garble another that says it is UTF-8.
    named = None if content.startswith(codecs.BOM_UTF8) else preparation.encoding
    encoding = named or detect_encoding(content)
    text = decode(content, encoding)
    is_json = not preparation.pretokenized and looks_like_json(text)
    if suffix in (".jsonl", ".ndjson", ".json") or is_json:
        kind, table = "JSON Lines", read_json_lines(text)
    elif suffix in (".csv", ".tsv", ".tab") or looks_delimited(text, preparation):
        kind, table = "Table", read_delimited(text, preparation.column)
    else:
        return text, Decisions(name, "Plain text", encoding)
    if not table.columns:
        return "", Decisions(name, kind, encoding)
    column = table.text_column(preparation.column)
    text = "\n".join(table.columns[column]) if preparation.pretokenized else table.prose(column)
    return text, Decisions(name, kind, encoding, column, tuple(table.columns))


def _lay_out(
    text: str, decisions: Decisions, mode: str | None, progress: Progress
) -> tuple[str, Decisions]:
    book = layout.without_gutenberg(text)
    gutenberg = len(book) < len(text)
    if mode in (None, "punkt"):
        wrapped = decisions.column is not None or layout.is_wrapped(book)
    else:
        wrapped = mode == "wrapped"
    text = layout.unwrap(book) if wrapped else book
    if mode == "punkt":
        text = split_with_punkt(text, progress)
    mode = mode or ("wrapped" if wrapped else "lines")
    return text, replace(decisions, sentences=mode, gutenberg=gutenberg)
