"""Pieces of regular expressions that the rules for lines, sentences and words share."""

import re
from functools import cache

# Scripts that are written with no spaces between words. These go inside square brackets.
HAN = r"\p{Han}"
UNSPACED = HAN + r"\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
WIDE_PUNCTUATION = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff20"

WIDE_STOPS = "。．！？｡"
STOPS = ".!?…।॥؟۔։።" + WIDE_STOPS
CLOSERS = "\"'’”“»«›)]}）」』】》_*"


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use by `regex`, which unlike `re` knows scripts, marks and graphemes."""
    import regex  # type: ignore[import-untyped, unused-ignore]

    return regex.compile(source, regex.V1)
