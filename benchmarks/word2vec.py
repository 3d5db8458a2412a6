"""word2vec against gensim's: speed and quality at the same settings, and what the defaults learn.

Both sides start from tokens in memory, and only the epochs are timed. Our vectors have their mean
subtracted, which raises MEN, so gensim's get the same help before the two are compared.
"""

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from benchmarks.measure import Row, alternate, data_folder, seconds, speed_row
from benchmarks.peak import peak_flops
from benchmarks.texts import AS_IS, fairy_tales, large_text
from lmcore.text import Corpus, corpus_from_text, load_sample, read_corpus
from lmcore.word2vec import (
    Questions,
    Trainer,
    TrainingSettings,
    Vectors,
    evaluate,
    read_questions,
    small_world_key,
    train,
)
from lmcore.word2vec.training.learner import batches

GENSIM_DEFAULTS = TrainingSettings(window=5, rate=0.025, epochs=5, min_count=5, subsample=1e-3)
ROUNDS, SEEDS = 3, (1, 2, 3)
MEN_MARGIN = 0.02


class Ours:
    """A timer for `alternate`, which scores the vectors of each run, with a new seed each time."""

    def __init__(self, corpus: Corpus, settings: TrainingSettings, threads: int = 1) -> None:
        self.corpus, self.settings, self.threads = corpus, settings, threads
        self.scores: list[float] = []

    def __call__(self) -> float:
        vectors, taken = self.train(replace(self.settings, seed=1 + len(self.scores)))
        self.scores.append(evaluate(vectors, _men()).value or 0)
        return taken

    @property
    def men(self) -> float:
        return statistics.mean(self.scores)

    def train(self, settings: TrainingSettings) -> tuple[Vectors, float]:
        training = train(self.corpus, settings, self.threads)
        return training.vectors, training.seconds


class Gensim(Ours):
    def train(self, settings: TrainingSettings) -> tuple[Vectors, float]:
        from gensim.models import Word2Vec

        sampled = settings.objective == "negatives"
        model = Word2Vec(
            sg=settings.method == "skipgram",
            hs=not sampled,
            vector_size=settings.dim,
            window=settings.window,
            negative=settings.negatives if sampled else 0,
            alpha=settings.rate,
            min_count=settings.min_count,
            sample=settings.subsample,
            seed=settings.seed,
            workers=self.threads,
        )
        text = list(self.corpus.sentences())
        model.build_vocab(text)
        taken = seconds(lambda: model.train(text, total_examples=len(text), epochs=settings.epochs))
        matrix = model.wv.vectors
        return Vectors(model.wv.index_to_key, matrix - matrix.mean(axis=0)), taken


def run() -> Iterator[Row]:
    brown, tales = read_corpus(data_folder() / "brown/train.txt", preparation=AS_IS), fairy_tales()
    yield _share_of_peak(brown)
    yield from _what_the_defaults_learn(tales)
    if find_spec("gensim") is None:
        yield Row("Against gensim", "not run: gensim is not installed")
        return
    yield from _on_brown(brown)
    variants: list[tuple[str, dict[str, Any]]] = [
        ("CBOW", {"method": "cbow", "rate": 0.05}),
        ("hierarchical softmax", {"objective": "hierarchical"}),
        ("CBOW with hierarchical softmax", {"method": "cbow", "objective": "hierarchical"}),
    ]
    for work, change in variants:
        yield from _race(f"Brown, {work}", brown, 4, ROUNDS, **change)
    # One round each, which keeps the suite short: these are further from their targets.
    yield from _race("Brown, 10 negatives", brown, 7, negatives=10)
    yield from _race("Brown, 32 dimensions", brown, 5, dim=32)
    yield from _race("Brown, 300 dimensions", brown, 5, dim=300)
    yield from _race("Fairy tales, 2 epochs", tales, 7, epochs=2)
    large = corpus_from_text(large_text().decode(), AS_IS)
    yield from _race("10M words, 1 epoch", large, 5, epochs=1)


def _on_brown(brown: Corpus) -> Iterator[Row]:
    """The rows that share their runs: one thread, two threads and our defaults."""
    one, two = Ours(brown, GENSIM_DEFAULTS), Ours(brown, GENSIM_DEFAULTS, threads=2)
    peer, peers = Gensim(brown, GENSIM_DEFAULTS), Gensim(brown, GENSIM_DEFAULTS, threads=2)
    defaults = Ours(brown, TrainingSettings())
    timers = one, peer, two, peers, defaults
    taken = dict(zip(timers, alternate(*timers, rounds=ROUNDS), strict=True))
    for work, ours, other, target in [
        ("Brown, 100 dimensions, 5 negatives, 5 epochs, against gensim", one, peer, 11),
        ("Two threads against gensim's two workers", two, peers, 6),
        ("Two threads against our one", two, one, 1.7),
    ]:
        yield speed_row(work, taken[ours], taken[other], target)
        yield _quality_row(ours, other)
    yield speed_row("Brown, our defaults against gensim's", taken[defaults], taken[peer], 3)
    default_seed, *others = defaults.scores
    yield Row("… MEN", f"{default_seed:.3f}", "0.53", default_seed >= 0.53)
    yield Row("… MEN with other seeds", ", ".join(f"{score:.3f}" for score in others))


def _race(
    work: str, corpus: Corpus, target: float, rounds: int = 1, **change: Any
) -> Iterator[Row]:
    settings = replace(GENSIM_DEFAULTS, **change)
    ours, peer = Ours(corpus, settings), Gensim(corpus, settings)
    our_time, peer_time = alternate(ours, peer, rounds=rounds)
    yield speed_row(work, our_time, peer_time, target)
    yield _quality_row(ours, peer)


def _men() -> Questions:
    return read_questions(data_folder() / "eval/men_3000.txt")


def _quality_row(ours: Ours, other: Ours) -> Row:
    result, target = f"{ours.men:.3f} against {other.men:.3f}", f"at most {MEN_MARGIN} lower"
    return Row("… MEN", result, target, ours.men >= other.men - MEN_MARGIN)


def _what_the_defaults_learn(tales: Corpus) -> Iterator[Row]:
    world, key = load_sample("small_world"), small_world_key().analogies
    pairs, ranks, shares, scores = _men(), [], [], []
    for seed in SEEDS:
        settings = TrainingSettings(seed=seed)
        vectors = train(tales, settings).vectors
        ranks.append(vectors.analogy("man", "woman", "king", expected="queen").expected_rank)
        scores.append(evaluate(vectors, pairs).value)
        shares.append(evaluate(train(world, settings).vectors, key).outcomes.sum() / len(key.rows))
    work = "Defaults on the fairy tales: queen's rank for king - man + woman, by seed"
    yield Row(work, ", ".join(map(str, ranks)), "top 3", set(ranks) <= {1, 2, 3})
    yield Row("… MEN, by seed", ", ".join(f"{score:.3f}" for score in scores))
    work = "Defaults on the small world: analogies right, by seed"
    yield Row(work, ", ".join(f"{share:.0%}" for share in shares), "90%", min(shares) >= 0.9)


def _share_of_peak(brown: Corpus) -> Row:
    """Only the method's own arithmetic counts: three multiply-adds for each number of each pair."""
    trainer = Trainer(brown, GENSIM_DEFAULTS)
    training = statistics.median(train(brown, GENSIM_DEFAULTS).seconds for _ in range(ROUNDS))
    start = time.perf_counter()
    work = batches(0, trainer.total, trainer.tokens_per_epoch)
    pairs = sum(int(trainer.sampler.windows(*batch).sizes.sum()) for batch in work)
    drawing = time.perf_counter() - start

    operations = pairs * (1 + trainer.settings.negatives) * trainer.settings.dim * 6
    flops, peak = operations / (training - drawing), peak_flops()
    result = (
        f"{flops / peak:.0%} ({flops / 1e9:.0f} of {peak / 1e9:.0f} GFLOP/s); "
        f"{operations / training / peak:.0%} with the random draws"
    )
    return Row("The kernel's share of one core's measured peak", result)
