"""The text of a Word file."""

import io
import re
from collections.abc import Iterator
from typing import Any

from lmcore.progress import Progress, tracked
from lmcore.text.decisions import Extract, Omission
from lmcore.text.formats.archives import damage_reported, opened_zip

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Word keeps a second copy of each text box for old readers, and of text that has been moved.
_PASSED_OVER = {"Fallback", "moveFrom", "pPr", "rPr"}
_LEFT_OUT = {"rt": "pronunciation guides", "del": "tracked deletions", "oMath": "formulas"}
_SIDE_PARTS = {
    "headers and footers": re.compile(r"word/(?:header|footer)\d*\.xml"),
    "footnotes, endnotes and comments": re.compile(r"word/(?:footnotes|endnotes|comments)\.xml"),
}


def read_word(content: bytes, limit: int, progress: Progress) -> Extract:
    """Every paragraph in reading order, with those in tables, and tracked changes accepted."""
    with damage_reported("Word file"):
        archive = opened_zip(content, limit)
        import docx
        from docx.oxml import parse_xml

        body = docx.Document(io.BytesIO(content)).element.body
        passages: dict[str, list[str]] = {reason: [] for reason in _LEFT_OUT.values()}
        blocks = tracked(body, len(body), "Reading the Word file", progress)
        text = "".join(piece for block in blocks for piece in _pieces(block, passages))
        for reason, name in _SIDE_PARTS.items():
            parts = map(archive.read, filter(name.fullmatch, archive.namelist()))
            passages[reason] = ["".join(_pieces(parse_xml(part), passages)) for part in parts]
    left_out = [Omission.of_words(texts, reason) for reason, texts in passages.items()]
    embedded = sum(1 for _ in body.iter("{*}altChunk"))
    reason = "Word has not yet converted them. Open the file and save it again"
    return Extract(text, [*left_out, Omission(embedded, "embedded document", reason)])


def _pieces(element: Any, left_out: dict[str, list[str]]) -> Iterator[str]:
    """Whatever wraps the text, such as a link or a content control, is looked inside."""
    name = str(element.tag).rpartition("}")[2]
    if name == "t":
        yield element.text or ""
    elif name in _SIGNS:
        yield _SIGNS[name]
    elif name in _LEFT_OUT:
        texts = element.iter("{*}t", "{*}delText")
        left_out[_LEFT_OUT[name]].append("".join(text.text or "" for text in texts))
    elif name not in _PASSED_OVER:
        # A text box may be anchored in the middle of a sentence, so its paragraphs come after.
        boxes = []
        for child in element:
            if name == "p" and child.find(".//{*}txbxContent") is not None:
                boxes.append(child)
            else:
                yield from _pieces(child, left_out)
        if name in ("p", "txbxContent"):
            yield "\n\n"
        for box in boxes:
            yield from _pieces(box, left_out)
