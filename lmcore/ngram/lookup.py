"""Finding the counts behind questions of the form P(w | h).

A lookup depends only on the counts, so every smoother in a comparison shares one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Flags, Ints
from lmcore.errors import LabError
from lmcore.ngram.counts import UNSEEN, Counts
from lmcore.ngram.lexicon import START

History = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Cells:
    """Some cells (h, w) of one level. Every h was seen in training; hw may not have been."""

    length: int  # of hw
    full: bool  # whether h is the question's full history
    questions: Ints | slice  # which of the lookup's questions these are
    history: Ints | int
    ngram: Ints  # a position in the level, or UNSEEN


@dataclass(frozen=True, eq=False)
class Lookup:
    size: int
    cells: list[Cells]  # shortest history first


def full_history(counts: Counts, before: Sequence[int]) -> History:
    """What a model sees of the tokens before a word. Too few of them are a sentence's opening."""
    history = [counts.lexicon.start]
    for token in before:
        is_boundary = token in (counts.lexicon.start, counts.lexicon.end)
        history = [counts.lexicon.start] if is_boundary else [*history, int(token)]
    return tuple(history[-(counts.order - 1) :]) if counts.order > 1 else ()


def history_of(counts: Counts, words: Sequence[str]) -> History:
    return full_history(counts, counts.lexicon.number(words).tolist())


def look_up_text(counts: Counts, tokens: Ints, places: Ints | None = None) -> Lookup:
    """The tokens at `places` (by default, all but `<s>`), each after the tokens before it."""
    if places is None:
        places = np.flatnonzero(tokens != counts.lexicon.start)
    question_at = np.full(len(tokens), -1)
    question_at[places] = np.arange(len(places))
    cells: list[Cells] = []
    for length, (ends, histories, ngrams) in enumerate(_trace(counts, tokens), start=1):
        questions = question_at[ends]
        asked = questions >= 0
        cells += _parted(counts, length, questions[asked], histories[asked], ngrams[asked])
    return Lookup(len(places), cells)


def look_up_block(counts: Counts, histories: Sequence[History], words: Sequence[int]) -> Lookup:
    """Each word after each full history, row by row."""
    block = np.full((len(histories), len(words), counts.order), counts.lexicon.start)
    for row, history in zip(block, histories, strict=True):
        row[:, counts.order - 1 - len(history) : -1] = history
    block[:, :, -1] = words
    return look_up_text(
        counts, block.ravel(), np.arange(counts.order - 1, block.size, counts.order)
    )


def look_up_cell(counts: Counts, word: str, after: Sequence[str]) -> Lookup:
    if word == START:
        raise LabError(f"{START} only opens a sentence, and is never predicted. Try another word.")
    return look_up_block(
        counts, [history_of(counts, after)], counts.lexicon.number([word]).tolist()
    )


def look_up_row(counts: Counts, history: History) -> Lookup:
    """All V words after one full history. They lie side by side, so they need no search."""
    cells = []
    for one in look_up_block(counts, [history], [counts.lexicon.end]).cells:
        level, row = counts[one.length], int(np.ravel(one.history)[0])
        followers = level.row(row)
        ngram = np.full(level.base, UNSEEN)
        ngram[level.words(followers)] = np.arange(followers.start, followers.stop)
        cells.append(Cells(one.length, one.full, slice(None), row, ngram[:-1]))
    return Lookup(counts.lexicon.size, cells)


def look_up_ngrams(counts: Counts, length: int, ngrams: Ints) -> Lookup:
    """The last word of each of these training n-grams, after the rest."""
    questions = np.arange(len(ngrams))
    cells: list[Cells] = []
    for n in range(length, 0, -1):
        cells[:0] = _parted(counts, n, questions, counts[n].rows.history[ngrams], ngrams)
        ngrams = counts[n].suffix[ngrams]
    return Lookup(len(questions), cells)


def look_up_unseen_words(counts: Counts, length: int, histories: Ints) -> Lookup:
    """A word never seen after each of these seen histories, at this length alone."""
    unseen = np.full(len(histories), UNSEEN)
    return Lookup(
        len(unseen), [*_parted(counts, length, np.arange(len(unseen)), histories, unseen)]
    )


def _trace(counts: Counts, tokens: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
    """For each length: the places that follow a seen history, the histories, and the n-grams."""
    is_known = (counts[1].rows.count[tokens] > 0) | (tokens == counts.lexicon.start)
    places = np.arange(len(tokens))
    ngrams: Ints = np.where(is_known, tokens, UNSEEN).astype(np.int64)
    yield places, np.zeros_like(places), ngrams
    for level in counts.levels[1:]:
        goes_on = (ngrams != UNSEEN) & (places < len(tokens) - 1)
        places, histories = places[goes_on] + 1, ngrams[goes_on]
        order, ngrams = level.find(histories, tokens[places])
        places = places[order]
        yield places, histories[order], ngrams


def _parted(
    counts: Counts, length: int, questions: Ints, histories: Ints, ngrams: Ints
) -> Iterator[Cells]:
    """The cells whose history is full, apart from the others: smoothers treat them differently."""
    if length in (1, counts.order):
        parts: dict[bool, Flags | slice] = {length == counts.order: slice(None)}
    else:
        is_full = histories >= counts.first_opening(length - 1)
        parts = {False: ~is_full, True: is_full}
    for full, chosen in parts.items():
        if len(asked := questions[chosen]):
            yield Cells(length, full, asked, histories[chosen], ngrams[chosen])
