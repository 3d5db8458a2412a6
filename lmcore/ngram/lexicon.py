"""The closed vocabulary that models share, and text encoded with it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import filterfalse, repeat

import numpy as np

from lmcore.arrays import Ints
from lmcore.errors import LabError
from lmcore.ngram.settings import NgramSettings
from lmcore.text import Corpus
from lmcore.text.tokens.markers import END, MARKERS, START, UNKNOWN
from lmcore.text.tokens.typed import Tokenizer

History = tuple[int, ...]


class Lexicon:
    """The V words that a model can predict have the ids 0 to V − 1.

    The order is `<unk>`, `</s>`, the words from the most frequent down, and `<s>`, which by default
    is not one of the V. A marker that a convention drops comes after `<s>`, and is in no n-gram.
    """

    def __init__(
        self, texts: Corpus | Sequence[Corpus], settings: NgramSettings = NgramSettings()
    ) -> None:
        corpora = [texts] if isinstance(texts, Corpus) else texts
        self.settings = settings
        is_kept = {UNKNOWN: settings.unknown_word, END: settings.end_marker}
        kept, dropped = filter(is_kept.get, is_kept), filterfalse(is_kept.get, is_kept)
        self.words = [*kept, *_chosen_words(corpora, settings), START, *dropped]
        self.ids = dict(zip(self.words, range(len(self.words)), strict=True))
        self.unknown, self.end, self.start = self.ids[UNKNOWN], self.ids[END], self.ids[START]
        self.first_word = sum(is_kept.values())
        self.size = self.start + settings.count_start
        self.tokenizer = Tokenizer(corpora[0].preparation, self.ids)

    @property
    def markers(self) -> list[str]:
        """Those that are among the V words."""
        return [marker for marker in (START, END, UNKNOWN) if self.ids[marker] < self.size]

    @property
    def description(self) -> str:
        """What V holds, as in "V = 16: 14 words, </s> and <unk>"."""
        words = self.start - self.first_word
        unit = self.tokenizer.preparation.unit.removesuffix("s" * (words == 1))
        *others, last = [f"{words:,} {unit}", *self.markers]
        held = f"{', '.join(others)} and {last}" if others else f"{last} and no markers"
        return f"V = {self.size:,}: {held}"

    def number(self, tokens: Iterable[str]) -> Ints:
        return np.fromiter(map(self.ids.get, tokens, repeat(self.unknown)), np.int32)

    def spell(self, ids: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.words[token] for token in ids)

    def read(self, typed: str | Iterable[str]) -> list[int]:
        """The ids of what a user typed, prepared as the training text was."""
        return self.number(self.tokenizer.tokens(typed)).tolist()

    def read_word(self, typed: str) -> int:
        """The id of one typed word, which must be one that a model can predict."""
        token = self.tokenizer.token(typed)
        word = self.ids.get(token, self.unknown)
        if word < self.size:
            return word
        if word == self.start:
            raise LabError(f"{START} only opens a sentence, and is never predicted. Try a word.")
        missing = "end marker" if word == self.end else "unknown word"
        raise LabError(f"{token!r} has no probability: it is not in V, and there is no {missing}.")

    def read_sentences(self, text: Corpus | str) -> Corpus:
        """Typed sentences as a corpus. A corpus stays as it is."""
        if isinstance(text, Corpus):
            return text
        if not (sentences := self.tokenizer.sentences(text)):
            raise LabError("There is no word in that. Type a sentence.")
        return Corpus.from_sentences(sentences)

    def history(self, before: Iterable[int], order: int) -> History:
        """What a model sees of the tokens before a word. Too few of them open a sentence."""
        history = [self.start]
        for token in before:
            if token in (self.start, self.end):
                history = [self.start]
            else:
                history.append(int(token))
        return tuple(history[1 - order :]) if order > 1 else ()

    def encode(self, corpus: Corpus) -> Ints:
        """The whole corpus as one run of ids: `<s> w1 ... wn </s> <s> ...`."""
        numbers = self._renumbering(corpus.vocabulary.words)
        ids, offsets = numbers.take(corpus.ids), corpus.offsets
        if (is_marker := (numbers == self.start) | (numbers == self.end)).any():
            is_boundary = is_marker[corpus.ids]  # Pretokenised text may come with its own.
            dropped_before = np.searchsorted(np.flatnonzero(is_boundary), offsets)
            ids, offsets = ids[~is_boundary], np.unique(offsets - dropped_before)
        if not len(ids):
            raise LabError(f"The text has nothing but {START} and {END}. Add some words.")

        starts = offsets + np.arange(len(offsets)) * (1 + self.settings.end_marker)
        tokens, is_word = np.empty(starts[-1], np.int32), np.ones(starts[-1], bool)
        tokens[starts[:-1]], is_word[starts[:-1]] = self.start, False
        if self.settings.end_marker:
            tokens[starts[1:] - 1], is_word[starts[1:] - 1] = self.end, False
        tokens[is_word] = ids
        return tokens

    def _renumbering(self, words: list[str]) -> Ints:
        """`number(words)`. The training text's words are already in order, so need no search."""
        own = self.words[self.first_word : self.start]
        if words[: len(own)] != own:
            return self.number(words)
        in_order = np.arange(self.first_word, self.start, dtype=np.int32)
        return np.append(in_order, self.number(words[len(own) :]))

    def matches(self, other: "Lexicon") -> bool:
        return self is other or (self.size, self.words) == (other.size, other.words)

    def __repr__(self) -> str:
        return f"<Lexicon, {self.description}>"


def _chosen_words(corpora: Sequence[Corpus], settings: NgramSettings) -> list[str]:
    """The words of V without the markers, most frequent first."""
    if len(corpora) == 1 and not settings.vocabulary:
        vocabulary = corpora[0].vocabulary
        words = vocabulary.words[: vocabulary.size_at(settings.min_count)]
    else:
        counts: Counter[str] = Counter()
        for corpus in corpora:
            vocabulary = corpus.vocabulary
            counts.update(dict(zip(vocabulary.words, vocabulary.counts.tolist(), strict=True)))
        if settings.vocabulary:
            tokenizer = Tokenizer(corpora[0].preparation, counts)
            words = list(set(tokenizer.tokens(str(settings.vocabulary))))
        else:
            words = [word for word, count in counts.items() if count >= settings.min_count]
        words.sort(key=lambda word: (-counts[word], word))
    if words := list(filterfalse(MARKERS.__contains__, words)):
        return words
    if settings.vocabulary:
        raise LabError(
            "The vocabulary has no words. List some, with spaces or line breaks between."
        )
    raise LabError(
        f"No word of the training text reaches the min count of {settings.min_count}. "
        "Lower the min count, or use more text."
    )
