"""Classifying: against scikit-learn's naive Bayes, and as the text grows from 5 MB to 50 MB."""

import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from benchmarks.measure import Row, alternate, seconds
from benchmarks.texts import AS_IS, large_text
from lmcore import ngram
from lmcore.text import read_corpus

CLASSES = 4
NAIVE_BAYES = ngram.NgramSettings(order=1, end_marker=False, unknown_word=False)


def run() -> Iterator[Row]:
    lines = large_text(10_000_000)[:50_000_000].splitlines()[:-1]
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        _write_classes(lines[::10], small)
        _write_classes(lines, large)
        yield from _growth(small, large)
        yield _against_scikit_learn(sorted(small.iterdir()))


def _write_classes(lines: list[bytes], folder: Path) -> None:
    """Each class is a stretch of the text, and so is mostly by other authors than the rest."""
    folder.mkdir()
    size = len(lines) // CLASSES
    for number in range(CLASSES):
        (folder / f"{number}.txt").write_bytes(b"\n".join(lines[number * size :][:size]))


def _classify(folder: Path) -> None:
    classes = ngram.classes_of(read_corpus(folder, preparation=AS_IS))
    ngram.compare_classifiers(*ngram.split_classes(classes)).results()


def _peak_megabytes(folder: Path) -> float:
    """What Python and numpy allocate, without the libraries, which would flatter the ratio."""
    tracemalloc.start()
    _classify(folder)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _growth(small: Path, large: Path) -> Iterator[Row]:
    work = f"Six bigram classifiers of {CLASSES} classes, 50 MB against 5 MB"
    timers = (partial(seconds, partial(_classify, folder)) for folder in (small, large))
    less, more = alternate(*timers, rounds=3)
    growth = f"{more / less:.1f} times ({more:.2f} s against {less:.2f} s)"
    yield Row(f"{work}: time", growth, "at most 12", more / less <= 12)
    less, more = _peak_megabytes(small), _peak_megabytes(large)
    growth = f"{more / less:.1f} times ({more:,.0f} MB against {less:,.0f} MB)"
    yield Row(f"{work}: memory", growth, "at most 12", more / less <= 12)


def _against_scikit_learn(files: list[Path]) -> Row:
    """From the files to a label for each sentence of the first."""

    def ours() -> list[int]:
        classes = {file.stem: read_corpus(file, preparation=AS_IS) for file in files}
        first = {files[0].stem: classes[files[0].stem]}
        compared = ngram.compare_classifiers(classes, first, NAIVE_BAYES, ["add_one"])
        return compared.answers["add_one"].tolist()

    def peer() -> list[int]:
        texts = [file.read_text(encoding="utf-8").splitlines() for file in files]
        counter = CountVectorizer(analyzer=str.split)
        counts = counter.fit_transform(line for text in texts for line in text)
        truth = np.repeat(range(len(texts)), [len(text) for text in texts])
        bayes = MultinomialNB(fit_prior=False).fit(counts, truth)
        return bayes.predict(counts[: len(texts[0])]).tolist()

    if ours() != peer():
        raise RuntimeError("The labels differ from scikit-learn's.")
    taken, peers = alternate(partial(seconds, ours), partial(seconds, peer))
    result = f"{peers / taken:.1f}x ({taken:.3g} s against {peers:.3g} s)"
    return Row("Naive Bayes on 5 MB, against scikit-learn, with the same labels", result)
