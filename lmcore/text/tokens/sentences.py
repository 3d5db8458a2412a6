"""Where sentences end.

The text arrives split at white space into chunks, such as `Dr.` and `stay?"`, with a row for each
paragraph. Whether a sentence ends after a chunk depends on that chunk and on how the next begins.
"""

from itertools import chain

import numpy as np

from lmcore.arrays import Flags
from lmcore.errors import LabError
from lmcore.progress import Progress, tracked
from lmcore.text.tokens.markers import BOUNDARY
from lmcore.text.tokens.scripts import CLOSERS, UNSPACED, WIDE_STOPS, pattern
from lmcore.text.tokens.stops import End, Start, stop_rules
from lmcore.text.tokens.stream import Stream

_WIDE_END = (
    rf"[{WIDE_STOPS}.!?](?<=[{WIDE_STOPS}]|[{UNSPACED}].)(?<!\d．(?=\d))"
    rf"[{WIDE_STOPS}.!?]*[”’」』）》】)]*"
)
_PUNKT_CHARACTERS = 500_000
_LOOSE_CLOSER = "[" + CLOSERS.replace("«", "").replace("]", r"\]") + "]+"
_LEAD_IN = r"[—–\-«„(\[¿¡]+"
_LETTER = r"[a-z]\."
_ITEM_NUMBER = r"\d\d?\."


def space_after_wide_stops(text: str) -> str:
    """Chinese and Japanese leave no space between sentences, so chunks need one put in."""
    return text if text.isascii() else pattern(_WIDE_END).sub(r"\g<0> ", text)


def split_sentences(chunks: Stream, language: str | None, whole_lines: Flags | None) -> Stream:
    """The same chunks, with a row for each sentence."""
    rules, types = stop_rules(language), chunks.types.to_pylist()
    ends = np.array([rules.end(chunk) for chunk in types], np.int8)[chunks.ids]
    looks = np.array([rules.start(chunk) for chunk in types], np.int8)[chunks.ids]

    # French sets a closing quotation mark apart. The sentence ends after it, not before.
    closing = np.flatnonzero(chunks.matches(_LOOSE_CLOSER)[1:])
    ends[closing + 1], ends[closing] = ends[closing], End.NEVER

    # A dash looks like the word after it: — Who? — asked the miller.
    leading = np.flatnonzero(chunks.matches(_LEAD_IN)[:-1])
    looks[leading] = looks[leading + 1]

    # In a paragraph typed with no capitals at all, lower case says nothing.
    uncased = chunks.spread(np.maximum.reduceat(looks, chunks.offsets[:-1]) < Start.CAPITAL)
    before_word = np.roll(looks, -1) < Start.NEUTRAL
    ends[uncased & before_word & chunks.matches(_LETTER)] = End.ALWAYS  # a b a. b b a.
    looks[uncased & (looks != Start.MARK)] = Start.NEUTRAL

    starts = np.zeros(len(ends) + 1, bool)
    starts[1:-1] = looks[1:] >= ends[:-1]
    starts[chunks.offsets] = True

    # The number of a list's item is not a sentence.
    starts[1:] &= ~(starts[:-1] & chunks.matches(_ITEM_NUMBER))

    if whole_lines is not None:
        starts[:-1] &= ~chunks.spread(whole_lines[chunks.lines])
    starts[:-1] = _heeding_markers(starts[:-1], chunks)
    starts[chunks.offsets] = True
    return chunks.cut_at(np.flatnonzero(starts))


def _heeding_markers(starts: Flags, chunks: Stream) -> Flags:
    """A marker always parts sentences. In a paragraph set between markers, nothing else does."""
    marker = chunks.matches(BOUNDARY.pattern)
    enclosed = marker[chunks.offsets[:-1]] & marker[chunks.offsets[1:] - 1]
    return marker | starts & ~chunks.spread(enclosed)


def split_with_punkt(paragraphs: str, progress: Progress) -> str:
    """A sentence a line, by Kiss and Strunk's method: it learns abbreviations from the text."""
    progress("Training Punkt", 0)
    from nltk.tokenize.punkt import PunktSentenceTokenizer

    punkt = PunktSentenceTokenizer(paragraphs[:_PUNKT_CHARACTERS])
    lines = paragraphs.split("\n")
    if max(map(len, lines)) > _PUNKT_CHARACTERS:  # NLTK's patterns would time out.
        raise LabError(
            f"Punkt takes paragraphs of up to {_PUNKT_CHARACTERS:,} characters, and this text has "
            "a longer one. Leave the sentence mode automatic."
        )
    split = map(punkt.tokenize, tracked(lines, len(lines), "Splitting sentences", progress))
    return "\n".join(chain.from_iterable(split))
