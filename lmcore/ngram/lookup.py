"""Finding the counts behind queries of the form P(w | h).

A lookup depends only on the counts, so every smoother in a comparison shares one.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lmcore.arrays import Flags, Floats, Ints
from lmcore.ngram.counts import UNSEEN, Counts
from lmcore.ngram.lexicon import History
from lmcore.parallel import batches


@dataclass(frozen=True, eq=False)
class Cells:
    """Some cells (h, w) of one level. Something followed every h in training, but maybe not w."""

    length: int  # of hw
    full: bool  # whether h is the query's full history
    queries: Ints | slice  # which of the lookup's queries these are
    history: Ints | int
    ngram: Ints  # a position in the level, or UNSEEN

    @property
    def row(self) -> int:
        """The history, where there is only one."""
        return int(np.ravel(self.history)[0])


@dataclass(frozen=True, eq=False)
class Lookup:
    size: int
    cells: list[Cells]  # shortest history first

    def up_to(self, order: int) -> "Lookup":
        """The same queries, put to a model of a lower order."""
        longest = [replace(cells, full=True) for cells in self.cells if cells.length == order]
        return Lookup(self.size, [cells for cells in self.cells if cells.length < order] + longest)

    def longest(self, length: int) -> Iterator[Cells]:
        """The cells whose history is the length − 1 tokens before w, or all back to `<s>`."""
        return (c for c in self.cells if c.length == length or (c.full and c.length < length))

    def observed(self, counts: Counts, length: int) -> tuple[Floats, Floats]:
        """c(hw) and c(h) for each query, with those histories."""
        count, total = np.zeros((2, self.size))
        for cells in self.longest(length):
            rows = counts[cells.length].rows
            count[cells.queries] = rows.at(cells.ngram)
            total[cells.queries] = rows.total[cells.history]
        return count, total


def look_up_text(counts: Counts, tokens: Ints, places: Ints) -> Lookup:
    """The tokens at `places`, each after the tokens before it."""
    query_at = np.full(len(tokens), -1)
    query_at[places] = np.arange(len(places))
    cells: list[Cells] = []
    for length, (ends, histories, ngrams) in enumerate(_trace(counts, tokens), start=1):
        queries = query_at[ends]
        asked = queries >= 0
        cells += _parted(counts, length, queries[asked], histories[asked], ngrams[asked])
    return Lookup(len(places), cells)


def look_up_row(counts: Counts, history: History) -> Lookup:
    """All V words after one full history. They lie side by side, so they need no search."""
    cells, size = [], counts.lexicon.size
    for length in range(1, len(history) + 2):
        level, row = counts[length], counts.row(history[len(history) + 1 - length :])
        if row == UNSEEN:
            break
        followers = level.row(row)
        ngram = np.full(level.base, UNSEEN)
        ngram[level.words(followers)] = np.arange(followers.start, followers.stop)
        cells.append(Cells(length, length > len(history), slice(None), row, ngram[:size]))
    return Lookup(size, cells)


def look_up_ngrams(counts: Counts, length: int, ngrams: Ints) -> Lookup:
    """The last word of each of these training n-grams, after the rest."""
    queries = np.arange(len(ngrams))
    cells: list[Cells] = []
    for n in range(length, 0, -1):
        cells[:0] = _parted(counts, n, queries, counts[n].rows.history[ngrams], ngrams)
        ngrams = counts[n].suffix[ngrams]
    return Lookup(len(queries), cells)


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
        goes_on &= level.rows.total[ngrams] > 0 if level.rows.size else False
        places, histories = places[goes_on] + 1, ngrams[goes_on]
        order, ngrams = level.find(histories, tokens[places])
        places = places[order]
        yield places, histories[order], ngrams


def _parted(
    counts: Counts, length: int, queries: Ints, histories: Ints, ngrams: Ints
) -> Iterator[Cells]:
    """The cells whose history is full, apart from the others: smoothers treat them differently."""
    if length in (1, counts.order):
        parts: dict[bool, Flags | slice] = {length == counts.order: slice(None)}
    else:
        is_full = histories >= counts.first_opening(length - 1)
        parts = {False: ~is_full, True: is_full}
    for full, chosen in parts.items():
        asked, rows, found = queries[chosen], histories[chosen], ngrams[chosen]
        for batch in batches(len(asked)):
            yield Cells(length, full, asked[batch], rows[batch], found[batch])
