"""Whether a text is hard-wrapped, and joining its lines if it is.

Line breaks mean two things. In a list of sentences they end one; in hard-wrapped prose they fall
wherever the line was full, even inside a Chinese word.
"""

import re
from itertools import pairwise
from statistics import fmean

from lmcore.text.layout.hyphens import LINE_END
from lmcore.text.tokens.scripts import CLOSERS, STOPS, UNSPACED, WIDE_PUNCTUATION, pattern

_UNSPACED = f"[{UNSPACED}{WIDE_PUNCTUATION}]"
_STOP = re.compile(f"[{STOPS}](?![0-9a-z])")
_LINES_JUDGED = 3000
_NARROWEST_WRAP = 30


def is_wrapped(text: str) -> bool:
    """Whether the text has stops, and most lines that end without one run on into the next."""
    lines = [line.strip() for line in text.split("\n", _LINES_JUDGED)[:_LINES_JUDGED]]
    breaks = [pair for pair in pairwise(lines) if all(pair) and not ends_in_stop(pair[0])]
    if not breaks or sum(len(_STOP.findall(line)) for line in lines) < len(breaks) / 15:
        return False
    width = full_width(lines)
    full = fmean(is_full(line, following, width) for line, following in breaks)
    if not _capitalises_sentences(lines):
        return width >= _NARROWEST_WRAP and full >= 0.75
    lower = fmean(after[0].islower() or _ends_in_hyphen(line) for line, after in breaks)
    return lower >= 0.7 or (lower >= 0.3 and full >= 0.6)


def _capitalises_sentences(lines: list[str]) -> bool:
    """If so, a line that begins in lower case carries on from the one before."""
    starts = [
        line.lstrip(CLOSERS + "‘—- ")
        for before, line in pairwise(["", *lines])
        if line and (not before or ends_in_stop(before))
    ]
    return fmean(line[:1].isupper() and not line.isupper() for line in starts) >= 0.5


def unwrap(text: str, blank_lines_only: bool = False) -> str:
    """Join each paragraph's lines. A blank line ends a paragraph; failing those, a short line."""
    lines = [line.strip() for line in text.replace("\n\u3000", "\n\n").strip().split("\n")]
    spaced_out = blank_lines_only or lines.count("") > len(lines) / 100
    width = 0 if spaced_out else full_width(lines[:_LINES_JUDGED])
    return "".join(line + _joint(line, after, width) for line, after in pairwise([*lines, ""]))


def _joint(line: str, following: str, width: int) -> str:
    if not line:
        return ""
    if not following:
        return "\n"
    if width and not following[0].islower() and not is_full(line, following, width * 0.85):
        return "\n"
    if _ends_in_hyphen(line):
        return LINE_END
    if line[-1] == "\xad":
        return ""
    edges = line[-1] + following[0]
    return "" if not edges.isascii() and pattern(_UNSPACED).search(edges) else " "


def ends_in_stop(line: str) -> bool:
    return line.rstrip(CLOSERS + " \xa0\u202f").endswith(tuple(STOPS))


def _ends_in_hyphen(line: str) -> bool:
    return line[-1] in "-‐" and line[-2:-1].isalnum()


def _width(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(pattern(_UNSPACED).findall(line))


def full_width(lines: list[str]) -> int:
    widths = sorted(_width(line) for line in lines if line)
    return widths[len(widths) * 9 // 10] if widths else 0


def is_full(line: str, following: str, width: float) -> bool:
    """Whether the next word would have taken the line to about the full width."""
    word = following[0] if pattern(_UNSPACED).match(following) else following.split(maxsplit=1)[0]
    return _width(line) + 1 + len(word) >= 0.9 * width
