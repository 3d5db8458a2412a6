"""Counts traced back to the training text: where an n-gram stands, and what comes before a word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Ints
from lmcore.ngram.counts import Counts

MOST_SENTENCES = 10
REACH = 6  # tokens shown on each side of an occurrence in a long sentence
MOST_WORDS = 8
FREQUENT = 300  # Example words are chosen among so many of the commonest.


@dataclass(frozen=True)
class Passage:
    tokens: tuple[str, ...]
    marked: tuple[bool, ...]


@dataclass(frozen=True)
class Occurrences:
    history: tuple[str, ...]
    word: str
    count: int  # c(hw)
    total: int  # c(h)
    passages: list[Passage]
    is_whole_text: bool  # A text of a few sentences is given whole.


def occurrences(counts: Counts, history: str | Sequence[str], word: str) -> Occurrences:
    """Where `word` followed `history` in training."""
    lexicon, text = counts.lexicon, counts.text
    before, target = lexicon.history(lexicon.read(history), counts.order), lexicon.read_word(word)
    followers = np.flatnonzero(text < (lexicon.start if before else lexicon.size))
    for back, token in enumerate(reversed(before), start=1):
        followers = followers[text[followers - back] == token]
    ends = followers[text[followers] == target]

    is_marked = np.zeros(len(text), bool)
    is_marked[ends[:, None] - np.arange(len(before) + 1)] = True
    bounds = np.append(np.flatnonzero(text == lexicon.start), len(text))
    is_whole = len(bounds) - 1 <= MOST_SENTENCES and len(text) <= 4 * REACH * MOST_SENTENCES
    starts, stops = bounds[:-1], bounds[1:]
    if not is_whole:
        shown = ends[:MOST_SENTENCES]
        sentences = np.searchsorted(bounds, shown, side="right") - 1
        starts = np.maximum(starts[sentences], shown - len(before) - REACH)
        stops = np.minimum(stops[sentences], shown + REACH + 1)
    passages = [
        Passage(lexicon.spell(text[start:stop]), tuple(is_marked[start:stop].tolist()))
        for start, stop in zip(starts, stops, strict=True)
    ]
    spelled = lexicon.spell(before), lexicon.words[target]
    return Occurrences(*spelled, len(ends), len(followers), passages, is_whole)


@dataclass(frozen=True)
class Company:
    word: str
    count: int
    before: tuple[str, ...]  # the different tokens, commonest first: its continuation count


def company(counts: Counts, words: Sequence[str] = ()) -> list[Company]:
    """What came before each word. By default, frequent ones with narrow and wide company."""
    lexicon, text = counts.lexicon, counts.text
    typed = dict.fromkeys(map(lexicon.read_word, lexicon.tokenizer.tokens(words)))
    found = []
    for word in list(typed)[:MOST_WORDS] or _contrasting(counts):
        tokens, times = np.unique(text[:-1][text[1:] == word], return_counts=True)
        before = lexicon.spell(tokens[np.argsort(-times, kind="stable")])
        found.append(Company(lexicon.words[word], int(times.sum()), before))
    return found


def _contrasting(counts: Counts) -> list[int]:
    """The two words with the most repeated company, each beside a rarer one with more variety."""
    lexicon, text = counts.lexicon, counts.text
    words = np.arange(lexicon.first_word, min(lexicon.first_word + FREQUENT, lexicon.start))
    places = np.flatnonzero((text >= words[0]) & (text <= words[-1]))
    pairs = np.unique(text[places].astype(np.int64) * len(lexicon.words) + text[places - 1])
    count, variety = _tally(text[places], words), _tally(pairs // len(lexicon.words), words)
    chosen = []
    for narrow in np.argsort(variety / np.maximum(count, 1), kind="stable")[:2]:
        chosen += [words[narrow], words[np.argmax(variety * (count < count[narrow]))]]
    return list(dict.fromkeys(map(int, chosen)))


def _tally(tokens: Ints, words: Ints) -> Ints:
    return np.bincount(tokens, minlength=words[-1] + 1)[words]
