"""Text that a user types -> the tokens of a corpus. Every prompt, history and query comes here."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace

from lmcore.errors import LabError
from lmcore.progress import silent
from lmcore.text.preparation import Preparation
from lmcore.text.tokens.forms import with_forms
from lmcore.text.tokens.markers import BOUNDARIES, BOUNDARY, MARKERS
from lmcore.text.tokens.stream import Stream
from lmcore.text.tokens.tokenizer import tokenize
from lmcore.text.tokens.words import SPACE, characters_of, words_of

# A history may be cut anywhere, even at a mark that is kept only inside a word or a number.
_CUT_AT_MARKS = re.compile(r"(?s)(['-](?=\w)|[.,:](?=\d)|)(.*?)((?<=\w)['-]|(?<=\d)[.,:]|)")


@dataclass(frozen=True, eq=False)
class Tokenizer:
    """Reads typed text as a corpus was read. It needs the corpus's words, but not its text."""

    preparation: Preparation
    known: Container[str] = field(default=frozenset(), repr=False)

    def tokens(self, typed: str | Iterable[str]) -> list[str]:
        """A history or a prompt, as one string or word by word. Markers stay where they are."""
        if not isinstance(typed, str):
            return [token for text in typed for token in self.tokens(text)]
        if typed in self.known:
            return [typed]
        if self.preparation.pretokenized:
            return self._words(typed)
        pieces = BOUNDARY.split(typed)  # text, marker, text, ..., text
        tokens: list[str] = []
        for position, piece in enumerate(pieces):
            if position % 2:
                tokens.append(piece.lower())
            elif self.preparation.unit == "words":
                tokens += self._words(piece)
            else:  # No sentence begins or ends with a space.
                piece = piece.lstrip() if position > 0 else piece
                tokens += self._characters(piece.rstrip() if position < len(pieces) - 1 else piece)
        return tokens

    def token(self, typed: str) -> str:
        """The one word, character or marker that was typed."""
        tokens = self.tokens(typed.strip() or typed)
        if len(tokens) != 1:
            unit = "character" if self.preparation.unit == "characters" else "word"
            raise LabError(f"Type exactly one {unit}: {typed!r} makes {len(tokens)} tokens.")
        return tokens[0]

    def sentences(self, typed: str) -> list[list[str]]:
        """Whole sentences, as a test file would give them, and so without `<s>` and `</s>`."""
        if self.preparation.unit == "characters" and not self.preparation.pretokenized:
            return list(tokenize(typed.replace(SPACE, " "), self.preparation).rows())
        words = tokenize(typed, replace(self.preparation, lemmatize="none"), known=self.known)
        forms = with_forms(words, self.preparation, silent)
        sentences = (
            [self._form(*pair) for pair in zip(*rows, strict=True) if pair[0] not in BOUNDARIES]
            for rows in zip(words.rows(), forms.rows(), strict=True)
        )
        return [sentence for sentence in sentences if sentence]

    def _form(self, word: str, form: str) -> str:
        """A stem that is stemmed again may lose more letters."""
        return word if word in self.known and form not in self.known else form

    def _words(self, text: str) -> list[str]:
        """Each word as it is written if the corpus has it, or else as the corpus would have it."""
        chunks = text.split()
        if not chunks:
            return []
        as_written = [chunk in self.known or chunk in MARKERS for chunk in chunks]
        found = ([chunk] for chunk in chunks)
        split = found if self.preparation.pretokenized else words_of(chunks, self.preparation)
        words = [
            (word, keep)
            for chunk, keep, parts in zip(chunks, as_written, split, strict=True)
            for word in ([chunk] if keep else parts)
        ]
        if all(as_written) or not words:
            return [word for word, _ in words]
        row = Stream.from_rows([[word for word, _ in words]])
        forms = next(with_forms(row, self.preparation, silent).rows())
        return [word if keep else form for (word, keep), form in zip(words, forms, strict=True)]

    def _characters(self, text: str) -> list[str]:
        """Spaces count, at either end too. One may also be typed as the lab shows it."""
        parts = _CUT_AT_MARKS.fullmatch(text.replace(SPACE, " ").replace("’", "'"))
        assert parts
        before, after = ([mark] if mark in self.known else [] for mark in (parts[1], parts[3]))
        return [*before, *self._whole_words_as_characters(parts[2]), *after]

    def _whole_words_as_characters(self, text: str) -> list[str]:
        chunks = words_of(text.split(), self.preparation)
        tokens = [token for words in chunks for token in characters_of(words, self.preparation)]
        if not text[:1].isspace():
            tokens = tokens[1:]  # Each chunk comes with a space before it.
        return [*tokens, SPACE] if text[-1:].isspace() else tokens
