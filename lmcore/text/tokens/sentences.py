"""Where sentences end.

The text arrives split at white space into chunks, such as `Dr.` and `stay?"`, with a row for each
paragraph. Whether a sentence ends after a chunk depends on that chunk and on how the next begins.
"""

from enum import IntEnum
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from lmcore.errors import LabError
from lmcore.progress import Progress, tracked
from lmcore.text.tokens.markers import BOUNDARIES
from lmcore.text.tokens.scripts import CLOSERS, STOPS, UNSPACED, WIDE_STOPS, pattern
from lmcore.text.tokens.stream import Stream

Flags = NDArray[np.bool_]

# What follows these belongs to the same sentence, even when it has a capital.
_COMMON_TITLES = "mr mrs dr prof st"
_TITLES = {
    "en": "ms mt rev messrs capt col lt sgt gov sen hon vs cf e.g i.e viz",
    "fr": "mm mme mmes mlle mgr pr ste cf",
    "de": "hr fr bzw ca vgl z.b d.h sog",
    "es": "sr sra srta dra ud uds",
    "it": "sig dott avv ing",
    "pt": "sr sra dra",
    "nl": "dhr mevr bijv",
    "ru": "ул им проф тов см",
}
# These may also be the last word of a sentence.
_ABBREVIATIONS = {
    "al", "approx", "ch", "co", "corp", "dept", "esq", "etc", "fig", "inc", "jr", "ltd", "nr",
    "ph.d", "pp", "sr", "usw", "vol", "jan", "feb", "aug", "sep", "sept", "oct", "nov", "dec",
}  # fmt: skip
_INITIALS = r"(?:\p{L}\.)+\p{L}"
_LAST_WORD = r"(?r)[\p{L}\p{M}\p{N}.'’]*$"  # (?r) searches from the end
_WIDE_END = (
    rf"[{WIDE_STOPS}.!?](?<=[{WIDE_STOPS}]|[{UNSPACED}].)(?<!\d．(?=\d))"
    rf"[{WIDE_STOPS}.!?]*[”’」』）》】)]*"
)
_PUNKT_CHARACTERS = 500_000
_OPENERS = "\"'‘“«„([_*¿¡"


class End(IntEnum):
    NO = 0
    BEFORE_CAPITAL = 1  # etc. and so on
    UNLESS_LOWER_CASE = 2  # "Who?" said the miller
    YES = 3


def space_after_wide_stops(text: str) -> str:
    """Chinese and Japanese leave no space between sentences, so chunks need one put in."""
    return text if text.isascii() else pattern(_WIDE_END).sub(r"\g<0> ", text)


def split_sentences(chunks: Stream, language: str | None, whole_lines: Flags | None) -> Stream:
    """The same chunks, with a row for each sentence."""
    types = chunks.types.to_pylist()
    titles = frozenset(f"{_COMMON_TITLES} {_TITLES.get(language or '', '')}".split())
    ends = np.array([_end(chunk, titles, language) for chunk in types], np.int8)[chunks.ids]
    firsts = [chunk.lstrip(_OPENERS)[:1] for chunk in types]
    capital = np.array([first.isupper() for first in firsts], bool)[chunks.ids]
    lower = np.array([first.islower() for first in firsts], bool)[chunks.ids]

    # French sets a closing quotation mark apart. The sentence ends after it, not before.
    closer = np.array([not chunk.strip(CLOSERS.replace("«", "")) for chunk in types], bool)
    closing = np.flatnonzero(closer[chunks.ids[1:]])
    ends[closing + 1], ends[closing] = ends[closing], End.NO

    # In a paragraph typed with no capitals at all, lower case says nothing.
    lower &= np.repeat(
        np.logical_or.reduceat(capital, chunks.offsets[:-1]), np.diff(chunks.offsets)
    )
    starts = np.zeros(len(ends) + 1, bool)
    starts[1:-1] = (
        (ends[:-1] == End.YES)
        | (ends[:-1] == End.UNLESS_LOWER_CASE) & ~lower[1:]
        | (ends[:-1] == End.BEFORE_CAPITAL) & capital[1:]
    )
    if whole_lines is not None:
        starts[:-1] &= ~np.repeat(whole_lines[chunks.lines], np.diff(chunks.offsets))
    starts[:-1] = _heeding_markers(starts[:-1], chunks, types)
    starts[chunks.offsets] = True
    return chunks.cut_at(np.flatnonzero(starts))


def _heeding_markers(starts: Flags, chunks: Stream, types: list[str]) -> Flags:
    """A marker always parts sentences. In a paragraph set between markers, nothing else does."""
    if BOUNDARIES.isdisjoint(types):
        return starts
    marker = np.array([chunk in BOUNDARIES for chunk in types])[chunks.ids]
    enclosed = marker[chunks.offsets[:-1]] & marker[chunks.offsets[1:] - 1]
    return marker | starts & ~np.repeat(enclosed, np.diff(chunks.offsets))


def _end(chunk: str, titles: frozenset[str], language: str | None) -> int:
    bare = chunk.rstrip(CLOSERS)
    if not bare or bare[-1] not in STOPS:
        return End.NO
    if bare[-1] in "!?…" or bare.endswith(".."):
        return End.UNLESS_LOWER_CASE
    if bare[-1] != ".":
        return End.YES
    word = bare[:-1]
    if not word.isalnum():
        word = pattern(_LAST_WORD).findall(word)[0].lstrip("'’")
    is_initial = len(word) == 1 and word.isupper() and word != "I"
    if bare == chunk and (is_initial or word.lower() in titles):
        return End.NO
    if word.lower() in _ABBREVIATIONS or word == "No" or pattern(_INITIALS).fullmatch(word):
        return End.BEFORE_CAPITAL
    if language == "de" and word.isdigit() and len(word) <= 2:  # am 3. Mai
        return End.NO
    return End.YES if bare == chunk else End.UNLESS_LOWER_CASE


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
