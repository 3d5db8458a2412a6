"""Which format a file is in: by its extension, or by a signature that prose never has."""

import io
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath

from lmcore.text.formats.annotated import (
    looks_like_conllu,
    looks_like_fasttext,
    looks_like_wikitext,
    looks_tagged,
)
from lmcore.text.formats.tables.header import looks_delimited, names_column
from lmcore.text.formats.tables.records import looks_like_json
from lmcore.text.formats.tags import looks_like_tags
from lmcore.text.formats.transcripts import looks_like_chat, looks_like_subtitles

ZIP_SIGNATURE = b"PK\x03\x04"
FOREIGN = "foreign"  # a document of a kind that the lab can't read

_BINARY = {".pdf": "pdf", ".docx": "word", ".xlsx": "excel", ".xlsm": "excel", ".epub": "epub"}
_TEXTUAL = {
    ".csv": "table", ".tsv": "table", ".tab": "table",
    ".json": "json", ".jsonl": "json", ".ndjson": "json",
    ".html": "html", ".htm": "html", ".xhtml": "html", ".md": "markdown", ".markdown": "markdown",
    ".srt": "subtitles", ".vtt": "subtitles", ".conllu": "conllu", ".xml": "xml",
}  # fmt: skip
_ZIPPED = {
    "word/document": "word",
    "xl/workbook": "excel",
    "META-INF/container.xml": "epub",
    "[Content_Types].xml": FOREIGN,  # PowerPoint
    "META-INF/manifest.xml": FOREIGN,  # OpenDocument
}
_FOREIGN_SIGNATURES = (rb"{\rtf", b"\xd0\xcf\x11\xe0")  # RTF, and Office before 2007
_HTML = re.compile(
    r"(?is)\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype\s+html|html\b[^<>]*>\s*<)"
)
_SIGNATURES: dict[str, Callable[[str], object]] = {
    "html": _HTML.match,
    "json": looks_like_json,
    "subtitles": looks_like_subtitles,
    "conllu": looks_like_conllu,
    "chat": looks_like_chat,
    "tagged": looks_tagged,
    "fasttext": looks_like_fasttext,
    "table": looks_delimited,
    "xml": looks_like_tags,
    "wikitext": looks_like_wikitext,
}
_CHARACTERS_JUDGED = 200_000

BINARY_FORMATS = frozenset(_BINARY.values())


def binary_format(name: str, content: bytes) -> str | None:
    """The format of a file that isn't stored as text. What it holds outweighs its name."""
    if content.startswith(b"%PDF-"):
        return "pdf"
    if content.startswith(_FOREIGN_SIGNATURES):
        return FOREIGN
    if content.startswith(ZIP_SIGNATURE):
        with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
            parts = zipfile.ZipFile(io.BytesIO(content)).namelist()
            for start, kind in _ZIPPED.items():
                if any(part.startswith(start) for part in parts):
                    return kind
    return _BINARY.get(PurePath(name).suffix.lower()) if content else None


def text_format(name: str, text: str, column: str | None, pretokenized: bool) -> str:
    """Pretokenised text may hold anything, so no signature counts there."""
    if named := _TEXTUAL.get(PurePath(name).suffix.lower()):
        return named
    start = text[:_CHARACTERS_JUDGED]
    if len(start) < len(text):
        start = start.rpartition("\n")[0] or start
    found = (kind for kind, matches in _SIGNATURES.items() if not pretokenized and matches(start))
    return next(found, "table" if column and names_column(start, column) else "text")
