from functools import partial

import numpy as np
import pytest

from lmcore.text import Corpus
from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.training.preview import MARGIN
from lmcore.word2vec.training.trainer import Trainer


def with_role(step, *roles):
    return [token.word for token in step.sentence if token.role in roles]


def rows_of(trainer, step):
    if step.objective == "hierarchical":
        return [fork.node for fork in step.path], np.array([fork.label for fork in step.path])
    labels = np.array(step.contexts) == step.centre
    if step.objective == "negatives":
        labels[1:] = False
    return [*map(trainer.words.index, step.contexts)], labels


def check_steps(trainer, count):
    """Work each step out again in numpy. Returns how many negatives were skipped."""
    close, skipped = partial(np.testing.assert_allclose, atol=1e-5), 0
    for _ in range(count):
        words, contexts = trainer.word_vectors.copy(), trainer.context_vectors.copy()
        step = trainer.step()
        neighbours = [*map(trainer.words.index, step.neighbours)]
        met, labels = rows_of(trainer, step)
        w, c = words[neighbours], contexts[met]
        if step.method == "cbow":
            w = w.mean(axis=0, keepdims=True)
        odds, counted = np.exp(w @ c.T), (np.array(step.contexts) != step.centre) | labels
        if step.objective == "softmax":
            probabilities = odds / odds.sum(axis=1, keepdims=True)
            losses = -np.log(probabilities) * labels
        else:
            probabilities = odds / (odds + 1)
            losses = -np.log(np.where(labels, probabilities, 1 - probabilities)) * counted
            close(step.sigmoids, probabilities)
        rate = trainer.settings.rate * (1 - step.position / trainer.total)
        steps = rate * (labels - probabilities) * counted
        np.add.at(words, neighbours, steps @ c)
        np.add.at(contexts, met, steps.T @ w)

        close(step.words_before, w)
        close(step.contexts_before, c)
        close(step.labels, labels)
        close(step.dots, w @ c.T)
        close(step.probabilities, probabilities)
        close(step.steps, steps, atol=1e-6)
        close(step.losses, losses, atol=1e-4)
        close(trainer.word_vectors, words)
        close(trainer.context_vectors, contexts)
        close(step.neighbours_after, words[neighbours])
        close(step.contexts_after, contexts[met])
        assert with_role(step, "neighbour") == step.neighbours
        assert with_role(step, "centre") == [step.centre]
        assert len(step.words) == len(w)
        skipped += step.skipped.sum()
    return skipped


def test_a_step_accounts_for_everything_that_the_kernel_changed(tales, variant):
    trainer = Trainer(tales, TrainingSettings(dim=20, epochs=4, min_count=10, **variant))
    trainer.advance(60_000)
    assert (check_steps(trainer, 100) > 0) == (variant["objective"] == "negatives")


@pytest.mark.parametrize("change", [{"negatives": 24}, {"negatives": 0}, {"one_context": True}])
def test_a_step_accounts_for_the_switches(tales, change):
    trainer = Trainer(tales, TrainingSettings(dim=20, epochs=4, **change))
    trainer.advance(5_000)
    check_steps(trainer, 30)


def test_the_sentence_shows_which_words_were_dropped_and_why():
    sentence = ["the"] * 20 + ["cat", "yak", "sat"]
    corpus = Corpus.from_sentences([sentence, ["cat", "sat"]])
    trainer = Trainer(corpus, TrainingSettings(window=1, min_count=2, subsample=0.05))
    steps = [trainer.step()]
    while steps[-1].centre != "sat":
        steps.append(trainer.step())
    step = steps[-1]
    assert [token.word for token in step.sentence] == sentence
    assert (with_role(step, "rare"), step.neighbours) == (["yak"], ["cat"])
    assert set(with_role(step, "subsampled")) == {"the"}
    assert with_role(step, "outside", "neighbour", "centre") == [each.centre for each in steps]


def test_a_very_long_sentence_is_shown_in_part():
    corpus = Corpus.from_sentences([[*map(str, range(1_000))]])
    trainer = Trainer(corpus, TrainingSettings(window=1))
    trainer.advance(500)
    shown = [token.word for token in trainer.step().sentence]
    assert shown == [*map(str, range(499 - MARGIN, 502 + MARGIN))]


def test_steps_pass_over_lone_words_and_end_with_the_run():
    corpus = Corpus.from_sentences([["alone"]] * 1_500 + [["two", "words"], ["alone"]])
    trainer = Trainer(corpus, TrainingSettings(epochs=2, subsample=0))
    assert [step.centre for step in iter(trainer.step, None)] == ["two", "words"] * 2
    assert trainer.finished
