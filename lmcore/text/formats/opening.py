"""One file -> its prose or its table, by the reader for its format."""

import codecs
from collections.abc import Callable
from dataclasses import replace

from lmcore.progress import Progress
from lmcore.text.decisions import Decisions, Extract, NoTextError, Omission
from lmcore.text.formats import annotated, markup, tags, transcripts
from lmcore.text.formats.decoding import decoded
from lmcore.text.formats.pdf import read_pdf
from lmcore.text.formats.recognition import BINARY_FORMATS, FOREIGN, binary_format, text_format
from lmcore.text.formats.tables.columns import Table
from lmcore.text.formats.tables.header import read_delimited
from lmcore.text.formats.tables.records import read_json
from lmcore.text.formats.tables.sheets import read_excel
from lmcore.text.formats.word import read_word
from lmcore.text.limits import check_lines
from lmcore.text.preparation import Preparation
from lmcore.text.upload import FileOptions, Upload


def options_in_force(file: Upload, preparation: Preparation) -> FileOptions:
    """The file's own overrulings, and the preparation's where it has none."""
    own = file.options
    # An encoding named for all the files must not garble one that says it is UTF-8.
    shared_encoding = None if file.content.startswith(codecs.BOM_UTF8) else preparation.encoding
    return replace(
        own,
        encoding=own.encoding or shared_encoding,
        column=own.column or preparation.column,
        sentences=own.sentences or preparation.sentences,
    )


def open_file(
    file: Upload, options: FileOptions, pretokenized: bool, limit: int, progress: Progress
) -> tuple[Extract | Table, Decisions]:
    content = file.content
    kind = options.format or binary_format(file.name, content)
    if kind == FOREIGN:
        raise NoTextError(
            "This is rich text (RTF), or an office file that is locked or of another kind. "
            "Save it as plain text, CSV, Word (.docx) or Excel (.xlsx), with no password."
        )
    if kind == "excel":
        return read_excel(content, options, limit, progress), Decisions(file.name, kind)
    if kind in BINARY_FORMATS:
        read = {"pdf": read_pdf, "word": read_word, "epub": markup.read_epub}[kind]
        return read(content, limit, progress), Decisions(file.name, kind)

    text, encoding, replaced = decoded(content, options.encoding)
    check_lines(text)
    kind = kind or text_format(file.name, text, options.column, pretokenized)
    own = file.options
    is_meant_as_table = not file.in_folder and (own.column or own.header_row is not None)
    if kind == "text" and not own.format and is_meant_as_table:
        kind = "table"
    readers: dict[str, Callable[[], Extract | Table]] = {
        "text": lambda: Extract(text),
        "table": lambda: read_delimited(text, options),
        "json": lambda: read_json(text),
        "fasttext": lambda: annotated.read_fasttext(text),
        "html": lambda: markup.read_html([text]),
        "xml": lambda: tags.read_tags(text),
        "markdown": lambda: markup.read_markdown(text),
        "subtitles": lambda: transcripts.read_subtitles(text),
        "chat": lambda: transcripts.read_chat(text),
        "tagged": lambda: annotated.read_tagged(text, pretokenized),
        "conllu": lambda: annotated.read_conllu(text, pretokenized),
        "wikitext": lambda: annotated.read_wikitext(text, pretokenized),
    }
    invalid = Omission(replaced, "byte", f"not valid {encoding}, and so replaced by \ufffd")
    return readers[kind](), Decisions(file.name, kind, encoding=encoding).leaving_out(invalid)
