"""A text as numbers: one id for each token, and where each sentence starts."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lmcore.arrays import Ints
from lmcore.errors import LabError
from lmcore.text.documents import Documents
from lmcore.text.preparation import Preparation
from lmcore.text.tokens.stream import Stream, row_positions
from lmcore.text.tokens.typed import Tokenizer
from lmcore.text.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Sentence i is `ids[offsets[i]:offsets[i + 1]]`. No sentence is empty."""

    ids: Ints  # int32
    offsets: Ints  # int64
    vocabulary: Vocabulary
    preparation: Preparation
    documents: Documents | None = None  # the file or table row that each sentence came from

    @classmethod
    def from_sentences(cls, sentences: Iterable[Sequence[str]]) -> "Corpus":
        """A corpus of sentences that are already lists of tokens."""
        stream = Stream.from_rows(tokens for tokens in sentences if tokens)
        return cls.from_stream(stream, Preparation(pretokenized=True))

    @classmethod
    def from_stream(cls, stream: Stream, preparation: Preparation) -> "Corpus":
        """A corpus with a sentence for each row, its words renumbered by frequency."""
        ids, vocabulary = _by_frequency(stream.ids, stream.types)
        return cls(ids, stream.offsets.astype(np.int64), vocabulary, preparation)

    @property
    def sentence_count(self) -> int:
        return len(self.offsets) - 1

    @property
    def token_count(self) -> int:
        return len(self.ids)

    @cached_property
    def digest(self) -> str:
        """Names the content, so that caches never confuse two corpora."""
        content = hashlib.sha256(repr((self.vocabulary.words, self.preparation)).encode())
        content.update(self.ids.tobytes())
        content.update(self.offsets.tobytes())
        if (documents := self.documents) is not None:
            content.update(repr((documents.files, documents.labels)).encode())
            for numbers in (documents.of_sentence, documents.file, documents.row):
                content.update(numbers.tobytes())
        return content.hexdigest()

    def sentence(self, index: int) -> list[str]:
        ids = self.ids[self.offsets[index] : self.offsets[index + 1]]
        return [self.vocabulary.words[word] for word in ids.tolist()]

    def sentences(self) -> Iterator[list[str]]:
        return map(self.sentence, range(self.sentence_count))

    @property
    def tokenizer(self) -> Tokenizer:
        """Reads typed text as this corpus was read. Keeping it does not keep the text."""
        return Tokenizer(self.preparation, self.vocabulary.ids)

    def prepare(self, text: str) -> list[str]:
        """The tokens of something a user typed, prepared as this corpus was."""
        return self.tokenizer.tokens(text)

    def prepare_sentences(self, text: str) -> list[list[str]]:
        """The same, sentence by sentence, and without `<s>` and `</s>`."""
        return self.tokenizer.sentences(text)

    def select(self, sentences: Ints) -> "Corpus":
        """The sentences at these positions, as a corpus with its own vocabulary."""
        positions, offsets = row_positions(self.offsets, sentences)
        words = pa.array(self.vocabulary.words, pa.string())
        ids, vocabulary = _by_frequency(self.ids[positions], words)
        documents = None if self.documents is None else self.documents.select(sentences)
        return Corpus(ids, offsets, vocabulary, self.preparation, documents)

    def split(self, held_out_share: float, seed: int) -> tuple["Corpus", "Corpus"]:
        """The sentences, dealt at random into a main part and a held-out part."""
        if self.sentence_count < 2:
            raise LabError(
                "The text has only one sentence, too few to split into training and test parts. "
                "Add more sentences, or hold none of them out."
            )
        held_out = min(max(round(self.sentence_count * held_out_share), 1), self.sentence_count - 1)
        shuffled = np.random.default_rng(seed).permutation(self.sentence_count)
        return self.select(np.sort(shuffled[held_out:])), self.select(np.sort(shuffled[:held_out]))

    def __repr__(self) -> str:
        return (
            f"<Corpus: {self.sentence_count:,} sentences, {self.token_count:,} tokens, "
            f"{len(self.vocabulary):,} types>"
        )


def _by_frequency(ids: Ints, types: pa.Array) -> tuple[Ints, Vocabulary]:
    """The same tokens, renumbered from the most frequent. Types that don't occur are left out."""
    counts = np.bincount(ids, minlength=len(types))
    present = np.flatnonzero(counts)
    by_word = present[_alphabetical(types.take(present))]
    ranking = by_word[np.argsort(-counts[by_word], kind="stable")]
    rank = np.zeros(len(counts), np.int32)
    rank[ranking] = np.arange(len(ranking))
    return rank.take(ids), Vocabulary(types.take(ranking).to_pylist(), counts[ranking])


def _alphabetical(words: pa.Array) -> Ints:
    """Numbers sort far faster than strings, so the first eight bytes do most of the work."""
    starts = pc.binary_slice(pc.ascii_rpad(words, 8, "\0").cast(pa.binary()), 0, 8)
    nearly = np.argsort(np.frombuffer(starts.buffers()[2], ">u8", len(words)))
    return nearly[pc.sort_indices(words.take(nearly)).to_numpy()]
