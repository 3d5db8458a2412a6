"""From a word as someone typed it to its row of a matrix, or to the reason why it has none.

A word is looked up as written, then as the corpus would prepare it, then in another case.
"""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property

from lmcore.errors import LabError
from lmcore.text import Corpus

SUGGEST_AMONG = 50_000  # the first words: comparing spellings is slow
_LIST_MARKS = re.compile("[,，、;；]")
_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}
_SIGN = re.compile(f"([{re.escape(''.join(_SIGNS))}])")


def fold(word: str) -> str:
    """A word without the differences of case, accent encoding and apostrophe.

    `str.casefold` goes too far: it makes one word of German's Maße and Masse.
    """
    return unicodedata.normalize("NFC", word).replace("’", "'").replace("İ", "i").lower()


class WordIndex:
    """The words that have vectors, and the corpus that they came from if it is known."""

    def __init__(self, words: Sequence[str], corpus: Corpus | None = None) -> None:
        self.words = words
        self.corpus = corpus
        self._prepared: dict[str, list[str]] = {}  # A run asks the same questions at every frame.

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def folded_rows(self) -> dict[str, int]:
        """Where words differ only in case, the one with the fewest capitals stands for them all."""
        rows: dict[str, int] = {}
        for row, word in enumerate(self.words):
            rival = rows.setdefault(folded := fold(word), row)
            if rival != row and _capitals(word) < _capitals(self.words[rival]):
                rows[folded] = row
        return rows

    def find(self, typed: str) -> int | None:
        """The row of one typed word, or None."""
        for written in (typed, typed.strip(), unicodedata.normalize("NFC", typed.strip())):
            if written in self.rows:
                return self.rows[written]
        if len(tokens := self._tokens(written)) == 1 and tokens[0] in self.rows:
            return self.rows[tokens[0]]
        return self.folded_rows.get(fold(written))

    def row(self, typed: str) -> int:
        """The same, but a word that has no row is refused with the reason."""
        if (row := self.find(typed)) is None:
            raise LabError(self._why_missing(typed.strip()))
        return row

    def split(self, text: str) -> list[str]:
        """A typed list, cut at spaces and commas. A comma inside a known word stays."""
        pieces = (
            [piece] if self._has(piece) and len(piece) > 1 else _LIST_MARKS.split(piece)
            for piece in text.split()
        )
        return [word for piece in pieces for word in piece if word]

    def signed(self, text: str) -> tuple[list[str], list[str]]:
        """The words that a typed sum adds, and those that it takes away.

        >>> WordIndex(["well-known"]).signed("king-man + woman -well-known")
        (['king', 'woman'], ['man', 'well-known'])
        """
        plus: list[str] = []
        minus: list[str] = []
        sign, waiting = 1, False
        for piece in (piece for chunk in text.split() for piece in self._cut_at_signs(chunk)):
            waiting = piece in _SIGNS
            if waiting:
                sign *= _SIGNS[piece]
            else:
                (plus if sign > 0 else minus).append(piece)
                sign = 1
        if waiting:
            raise LabError("The sum ends with a sign. Type a word after it.")
        return plus, minus

    def count(self, word: str) -> int | None:
        """How often the corpus has the word. None if there is no corpus."""
        if self.corpus is None:
            return None
        vocabulary = self.corpus.vocabulary
        return int(vocabulary.counts[vocabulary.ids[word]]) if word in vocabulary.ids else 0

    def _has(self, word: str) -> bool:
        """In any case, but unprepared: preparing would drop the marks that are being judged."""
        return word in self.rows or fold(word) in self.folded_rows

    def _cut_at_signs(self, chunk: str) -> list[str]:
        if self._has(chunk):
            return [chunk]
        if chunk[0] in _SIGNS and self._has(chunk[1:]):
            return [chunk[0], chunk[1:]]
        return [piece for piece in _SIGN.split(chunk) if piece]

    def _tokens(self, typed: str) -> list[str]:
        if self.corpus is None:
            return typed.split()
        if typed not in self._prepared:
            self._prepared[typed] = self.corpus.prepare(typed)
        return self._prepared[typed]

    def _why_missing(self, typed: str) -> str:
        tokens = self._tokens(typed)
        if not tokens:
            return f"“{typed}” is not a word here. Type a word." if typed else "Type a word."
        if len(tokens) > 1:
            unit = self.corpus.preparation.unit if self.corpus else "words"
            return f"“{typed}” is {len(tokens)} {unit} here ({', '.join(tokens)}). Type one."
        word = tokens[0]
        if count := self.count(word):
            return (
                f"“{word}” occurs only {'once' if count == 1 else f'{count} times'}, too rarely "
                f"to get a vector. A min count of {count} would keep it."
            )
        ends = word[0], word[-1]  # A slip of the finger leaves one of them as it was.
        alike = [w for w in self.words[:SUGGEST_AMONG] if w[:1] == ends[0] or w[-1:] == ends[1]]
        close = difflib.get_close_matches(word, alike, n=3, cutoff=0.7)
        advice = f" Did you mean {' or '.join(f'“{other}”' for other in close)}?" if close else ""
        where = "the training text" if self.corpus else "these vectors"
        return f"“{word}” does not occur in {where}.{advice}"


def _capitals(word: str) -> int:
    return sum(map(str.isupper, word))
