"""Pieces of regular expressions that the rules for lines, sentences and words share."""

# Scripts that are written with no spaces between words. These go inside square brackets.
HAN = r"\p{Han}"
UNSPACED = HAN + r"\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
WIDE_PUNCTUATION = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff20"

WIDE_STOPS = "。．！？｡"
STOPS = ".!?…।॥؟۔։።" + WIDE_STOPS
CLOSERS = "\"'’”“»«›)]}）」』】》_*"
