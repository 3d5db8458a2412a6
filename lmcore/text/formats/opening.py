"""A file of any format -> its paragraphs, and a record of what was decided on the way."""

import codecs
import re
from dataclasses import replace
from itertools import islice
from pathlib import PurePath

from lmcore.errors import LabError
from lmcore.progress import Progress
from lmcore.text.decisions import Decisions, FileError, Omission
from lmcore.text.formats import layout, office
from lmcore.text.formats.decoding import decode, detect_encoding
from lmcore.text.formats.header import looks_delimited, read_delimited
from lmcore.text.formats.json_lines import looks_like_json, read_json_lines
from lmcore.text.preparation import Preparation
from lmcore.text.tokens.sentences import split_with_punkt
from lmcore.text.upload import Upload

_EXCERPT_PARAGRAPHS = 10
_EXCERPT_WIDTH = 500  # characters


def paragraphs_of(
    upload: Upload, preparation: Preparation, limit: int, progress: Progress
) -> tuple[str, Decisions]:
    """The file's text with a paragraph on each line."""
    own = upload.options.changes()
    shared = {name: own[name] for name in ("column", "encoding", "sentences") if name in own}
    preparation = replace(preparation, **shared)
    try:
        text, decisions = _open(upload, preparation, limit, progress)
        if not preparation.pretokenized:
            text, decisions = _lay_out(text, decisions, preparation.sentences, progress)
        if not any(map(str.isalnum, text)):
            found = "has only punctuation, and no words" if text.strip() else "is empty"
            raise LabError(f"The text {found}. Choose a file with some sentences in it.")
    except LabError as error:
        problem = error if isinstance(error, FileError) else FileError()
        problem.args = (f"{upload.name}: {error}",)
        raise problem from None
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
        return office.pdf_text(content, limit, progress), Decisions(name, "pdf")
    if office.is_word(content) or (content and suffix == ".docx"):
        return office.word_text(content, limit, progress), Decisions(name, "word")
    if content.startswith(rb"{\rtf"):
        raise LabError("This is rich text (RTF). Save it as plain text or as a Word file (.docx).")

    # An encoding named for one file must not garble another that says it is UTF-8.
    named = None if content.startswith(codecs.BOM_UTF8) else preparation.encoding
    encoding = named or detect_encoding(content)
    text = decode(content, encoding)
    is_json = not preparation.pretokenized and looks_like_json(text)
    if suffix in (".jsonl", ".ndjson", ".json") or is_json:
        kind, table = "json", read_json_lines(text)
    elif suffix in (".csv", ".tsv", ".tab") or looks_delimited(text, preparation):
        kind, table = "table", read_delimited(text, preparation.column)
    else:
        return text, Decisions(name, "text", encoding=encoding)
    if not table.columns:
        return "", Decisions(name, kind, encoding=encoding)
    column = table.text_column(preparation.column)
    text = "\n".join(table.columns[column]) if preparation.pretokenized else table.prose(column)
    return text, Decisions(
        name, kind, encoding=encoding, column=column, columns=tuple(table.columns)
    )


def _lay_out(
    text: str, decisions: Decisions, mode: str | None, progress: Progress
) -> tuple[str, Decisions]:
    book = layout.without_gutenberg(text)
    lost = len(text.split()) - len(book.split()) if len(book) < len(text) else 0
    left_out = (Omission(lost, "word", "Project Gutenberg's header and licence"),) * (lost > 0)
    if mode in (None, "punkt"):
        wrapped = decisions.column is not None or layout.is_wrapped(book)
    else:
        wrapped = mode == "wrapped"
    text = layout.unwrap(book) if wrapped else book
    if mode == "punkt":
        text = split_with_punkt(text, progress)
    mode = mode or ("wrapped" if wrapped else "lines")
    return text, replace(decisions, sentences=mode, left_out=left_out)
