"""The neural model: its speed beside PyTorch, its perplexity beside Kneser-Ney, and its growth."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from benchmarks.measure import Row, alternate, data_folder, seconds, speed_row
from benchmarks.scale import command_cost
from benchmarks.texts import AS_IS, fairy_tales, french_debates, large_text
from lmcore import neural, ngram
from lmcore.neural.batches import Batches
from lmcore.neural.model import perplexity
from lmcore.neural.network.learning import Steps
from lmcore.text import Corpus, read_corpus

FIVE = ngram.NgramSettings(order=5)
STEPS, FULL_SOFTMAX_STEPS, ROUNDS = 150, 8, 5  # Each round takes so many steps.


def run() -> Iterator[Row]:
    neural.warm_up()
    data = data_folder()
    train, test = (
        read_corpus(data / f"brown/{n}.txt", preparation=AS_IS) for n in ("train", "test")
    )
    alice = read_corpus(data / "books/alice.txt")
    yield from _speed("Brown", train)
    yield from _speed("Alice", alice)
    yield from _quality("Brown", train, test, targets=(405, 335))
    others = {"Alice": alice, "the fairy tales": fairy_tales(), "French debates": french_debates()}
    for title, corpus in others.items():
        yield from _quality(title, *ngram.split(corpus))
    yield from _growth()


def _speed(title: str, corpus: Corpus) -> Iterator[Row]:
    """Both take the same steps from the same start, on one thread."""
    work = f"Training on {title}, against PyTorch"
    if not find_spec("torch"):
        yield Row(work, "not run: PyTorch is not installed")
        return
    from benchmarks.neural_peer import TorchNetwork

    examples = neural.Examples(ngram.count(corpus, FIVE), FIVE)
    ours = neural.NetworkTrainer(examples)
    sampled, full = TorchNetwork(ours.net), TorchNetwork(ours.net, full_softmax=True)
    own, same, textbook = alternate(
        partial(_our_round, ours),
        _rounds(sampled.learn, Batches(examples, ours.settings), STEPS).__next__,
        _rounds(full.learn, Batches(examples, ours.settings), FULL_SOFTMAX_STEPS).__next__,
        rounds=ROUNDS,
    )
    yield speed_row(f"{work} with the same sampled softmax", own, same, 3)
    yield Row(f"{work} with the full softmax", f"{textbook / own:.1f}x")
    mine, theirs = (
        perplexity(neural.NeuralModel(examples, net).probabilities(examples.held_out))
        for net in (ours.net, sampled.net)
    )
    result = f"{mine:.1f} against PyTorch's {theirs:.1f}"
    yield Row("Held-out perplexity after those steps", result, "within 3%", mine < 1.03 * theirs)


def _our_round(trainer: neural.NetworkTrainer) -> float:
    """Unlike PyTorch's, this time includes drawing the batches and scoring held-out text."""
    end, start = trainer.step + STEPS, time.perf_counter()
    while trainer.step < end:
        trainer.advance((end - trainer.step) * trainer.batches.size)
    return time.perf_counter() - start


def _rounds(learn: Callable[[Steps], None], batches: Batches, steps: int) -> Iterator[float]:
    """The seconds that `STEPS` would take, from timing so many at a time."""
    step = 0
    while True:
        end, taken = step + steps, 0.0
        while step < end:
            taken += seconds(partial(learn, drawn := batches.steps(step, end - step)))
            step += len(drawn.targets)
        yield taken * STEPS / steps


def _quality(
    title: str, train: Corpus, test: Corpus, targets: tuple[float, float] | None = None
) -> Iterator[Row]:
    trained = neural.train(train, FIVE)
    models = [trained.mixture.counting, trained.model, trained.mixture]
    scores = counting, network, mixture = ngram.compare(train, test, FIVE, models).scores.values()
    result = ", ".join(f"{s.perplexity:.1f} ({s.perplexity_known:.1f})" for s in scores)
    work = f"Perplexity (known words) on {title}: Kneser-Ney, network, mixture"
    if not targets:
        yield Row(work, result)
        return
    met = network.perplexity <= targets[0] and mixture.perplexity <= targets[1]
    met &= network.perplexity_known < counting.perplexity_known
    yield Row(work, result, "network {}, lower on known words; mixture {}".format(*targets), met)


def _growth() -> Iterator[Row]:
    small, large = _cost(1_000_000), _cost(10_000_000)
    for what, unit, one, ten in zip(("time", "memory"), ("s", "GB"), small, large, strict=True):
        result = f"{ten / one:.1f} times ({ten:.3g} {unit} against {one:.3g} {unit})"
        yield Row(
            f"The network's {what}: 50 MB against 5 MB", result, "at most 12", ten <= 12 * one
        )


def _cost(words: int) -> tuple[float, float]:
    options = "--pretokenized", "--order=5", "--smoothers=neural,mixture"
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "text.txt")).write_bytes(large_text(words))
        return command_cost("compare", path, *options)
