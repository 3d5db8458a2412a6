"""Vectors by counting, vector files against gensim's, and queries on the Google News sample."""

import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import nltk
from gensim.models import KeyedVectors
from threadpoolctl import threadpool_limits

from benchmarks.measure import Row, alternate, data_folder, seconds, speed_row
from benchmarks.texts import AS_IS, large_text
from lmcore import LabError
from lmcore.text import Corpus, corpus_from_text, read_corpus
from lmcore.word2vec import (
    Questions,
    Vectors,
    count_vectors,
    evaluate,
    load_pretrained,
    load_vectors,
    read_questions,
    save_vectors,
    train,
    warm_up,
    weat,
)
from lmcore.word2vec.analysis.bias import example_lists

ROUNDS = 3
GROWTH = 12  # for ten times the text


def run() -> Iterator[Row]:
    nltk.data.path.append(str(data_folder() / "nltk_data"))
    men = read_questions(data_folder() / "eval/men_3000.txt")
    with threadpool_limits(1):
        yield from _counting_against_predicting(men)
        yield from _counting_more_text()
        yield from _google_news(google := load_pretrained(), men)
        yield from _files(google)


def _counting_against_predicting(men: Questions) -> Iterator[Row]:
    brown = read_corpus(data_folder() / "brown/train.txt", preparation=AS_IS)
    warm_up()
    score = evaluate(count_vectors(brown).vectors, men).value or 0
    timers = (lambda: count_vectors(brown).seconds), (lambda: train(brown).seconds)
    counting, predicting = alternate(*timers, rounds=ROUNDS)
    yield speed_row("Brown: PPMI and SVD against skip-gram's defaults", counting, predicting, 2)
    yield Row("… MEN", f"{score:.3f}", "0.52", score >= 0.52)


def _counting_more_text() -> Iterator[Row]:
    text = large_text()[:50_000_000].decode(errors="ignore")
    small, large = (corpus_from_text(part, AS_IS) for part in (text[: len(text) // 10], text))
    timers = [partial(seconds, partial(count_vectors, corpus)) for corpus in (small, large)]
    measures = {
        "time": (alternate(*timers, rounds=ROUNDS), "s"),
        "memory": ([_peak_megabytes(small), _peak_megabytes(large)], "MB"),
    }
    for name, ((less, more), unit) in measures.items():
        result = f"{more / less:.1f}x ({more:.3g} {unit} against {less:.3g} {unit})"
        work = f"PPMI and SVD, {name} for 50 MB of text against 5 MB"
        yield Row(work, result, f"at most {GROWTH}x", more <= GROWTH * less)


def _peak_megabytes(corpus: Corpus) -> float:
    tracemalloc.start()
    try:
        count_vectors(corpus)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def _google_news(vectors: Vectors, men: Questions) -> Iterator[Row]:
    def misspelt() -> None:
        with suppress(LabError):
            vectors.neighbours("stratosphear")

    queries: list[Callable[[], object]] = [
        lambda: vectors.neighbours("paris"),
        lambda: vectors.query("king - man + woman"),
        lambda: weat(vectors, *example_lists(vectors)),
        misspelt,
    ]
    slowest = max(map(seconds, queries))
    work = "Google News sample: the slowest of four first queries"
    yield Row(work, f"{slowest * 1000:.0f} ms", "200 ms", slowest < 0.2)
    yield Row("… MEN", f"{evaluate(vectors, men).value:.3f}")


def _files(vectors: Vectors) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "vectors.txt"
        theirs = KeyedVectors(vectors.dim)
        theirs.add_vectors(list(vectors.words), vectors.matrix)
        races: dict[str, tuple[Callable[[Path], object], ...]] = {
            "Saving": (partial(save_vectors, vectors), theirs.save_word2vec_format),
            "Loading": (load_vectors, KeyedVectors.load_word2vec_format),
        }
        for name, runners in races.items():
            timers = [partial(seconds, partial(runner, path)) for runner in runners]
            ours, peer = alternate(*timers, rounds=ROUNDS)
            work = f"{name} {len(vectors):,} text vectors of {vectors.dim} numbers, against gensim"
            yield speed_row(work, ours, peer, 3)
