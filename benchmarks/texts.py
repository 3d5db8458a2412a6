"""Texts for the benchmarks, made from the reference data."""

from pathlib import Path

from benchmarks.measure import data_folder
from lmcore.text import Corpus, Preparation, read_corpus

AS_IS = Preparation(pretokenized=True)


def fairy_tales() -> Corpus:
    """1.6M words of running prose."""
    return read_corpus(*sorted((data_folder() / "books/fairy_tales").glob("*.txt")))


def french_debates() -> Corpus:
    """0.6M words that were never profiled."""
    return read_corpus(*sorted((data_folder() / "nltk_data/corpora/europarl_raw/french").iterdir()))


def write_pretokenised(corpus: Corpus, path: Path) -> None:
    path.write_text("".join(" ".join(words) + "\n" for words in corpus.sentences()), "utf-8")


def large_text(words: int = 10_000_000) -> bytes:
    """All the English at hand, a sentence a line; then again backwards, then interleaved.

    There are only about 5M words. Plain copies would add no new n-grams, and be too easy.
    """
    data = data_folder()
    folders = ("books/fairy_tales", "nltk_data/corpora/gutenberg", "nltk_data/corpora/inaugural")
    books = [path for folder in folders for path in sorted((data / folder).glob("*.txt"))]
    brown = read_corpus(data / "brown/train.txt", preparation=AS_IS)
    sentences = [*brown.sentences(), *read_corpus(*books).sentences()]
    lines = []
    for order in (list, reversed, lambda tokens: tokens[::2] + tokens[1::2]):
        for tokens in sentences:
            lines.append(" ".join(order(tokens)))
            words -= len(tokens)
            if words <= 0:
                return "\n".join(lines).encode()
    raise RuntimeError("The reference data is too small.")
