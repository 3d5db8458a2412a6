"""Project Gutenberg's headers and licences, wherever they lie in a file of several texts.

A header runs from its title line to a start marker; in the oldest books, to the end of the small
print. A licence runs from an end marker to its own last line.
"""

import re
from itertools import takewhile

from lmcore.text.decisions import Omission

_SMALL_PRINT_END = r"END\*? ?THE SMALL PRINT!(?:.*?\*END\*|.*)"
_MARKER = re.compile(
    r"\*(?:(?P<start>\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*)"
    r"|(?P<end>\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG(?:[^*]{0,300}\*\*\*|.*))"
    rf"|{_SMALL_PRINT_END})"
)
_TITLE = re.compile(
    r"(?m)(?:^|\ufeff)[ *]*(?:The Project Gutenberg(?:'s)? [Ee]-?(?i:book|text)\b"
    r"|Project Gutenberg(?:['’]s| [Ee]-?(?i:book|text) of) )"
)
_LICENCE_END = re.compile(
    rf"hear\s+about\s+new\s+eBooks\.(?:\s*\*\*\* END: FULL LICENSE \*\*\*)?|\*{_SMALL_PRINT_END}"
)
# The line that signs a book off, with the author's name if that comes on the next.
_SIGN_OFF = re.compile(
    r"\n *End of (?:[Tt]h(?:e|is) )?Project Gutenberg(?:.*(?:\n.+)?(?=\s*\Z)|.*(?:\nby .*)?)"
)
_BOILERPLATE = re.compile(r"(?i)gutenberg|\blicen[cs]e\b|\blegal\b|\be-?book|^\s*(?:title|author):")
_PARAGRAPH = re.compile(r"\S.*(?:\n.*\S.*)*")
_LONGEST = 30_000  # characters in a header or a licence


def without_gutenberg(text: str) -> tuple[str, Omission]:
    kept, cut, done = [], [], 0
    while marker := _MARKER.search(text, done):
        start, end = marker.span()
        if marker["end"]:
            end = _licence_end(text, end)
        else:
            near = max(done, start - _LONGEST)
            start = near + _header_start(text[near:start], has_start_marker=bool(marker["start"]))
        kept.append(text[done:start])
        cut.append(text[start:end])
        done = end
    kept.append(text[done:])
    if cut:  # Elsewhere, a line that begins like a sign-off is someone's own.
        cut += [line for book in kept for line in _SIGN_OFF.findall(book)]
        kept = [_SIGN_OFF.sub("", book) for book in kept]
    return "\n\n".join(kept), Omission.of_words(cut, "Project Gutenberg's header and licence")


def _header_start(before: str, has_start_marker: bool) -> int:
    """The small print repeats the title, so there the first title counts."""
    if titles := [title.start() for title in _TITLE.finditer(before)]:
        return titles[-1 if has_start_marker else 0]
    if not has_start_marker and (sign_off := _SIGN_OFF.search(before)):  # It is a licence.
        return sign_off.start()
    paragraphs = _boilerplate(list(_PARAGRAPH.finditer(before))[::-1])
    return paragraphs[-1].start() if paragraphs else len(before)


def _licence_end(text: str, start: int) -> int:
    following = _MARKER.search(text, start, start + _LONGEST)
    next_book = following if following and (following["start"] or following["end"]) else None
    after = text[start : next_book.start() if next_book else start + _LONGEST]
    if title := _TITLE.search(after):
        after = after[: title.start()]
    if last_line := _LICENCE_END.search(after):
        return start + last_line.end()
    # The licence is missing or cut short, and another text may follow.
    paragraphs = _boilerplate(list(_PARAGRAPH.finditer(after)))
    return start + (paragraphs[-1].end() if paragraphs else 0)


def _boilerplate(paragraphs: list[re.Match[str]]) -> list[re.Match[str]]:
    return list(takewhile(lambda paragraph: _BOILERPLATE.search(paragraph[0]), paragraphs))
