import numpy as np
import pytest

from lmcore.text import Corpus, load_sample
from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.training.preview import MARGIN
from lmcore.word2vec.training.trainer import Trainer


def with_role(step, *roles):
    return [token.word for token in step.sentence if token.role in roles]


@pytest.mark.parametrize("change", [{}, {"negatives": 14}, {"one_context": True}])
def test_a_step_accounts_for_everything_that_the_kernel_changed(change):
    trainer = Trainer(load_sample("tales"), TrainingSettings(dim=20, epochs=4, **change))
    trainer.advance(60_000)
    skipped = 0
    for _ in range(200):
        words, contexts = trainer.word_vectors.copy(), trainer.context_vectors.copy()
        step = trainer.step()
        neighbours, targets = (
            [*map(trainer.words.index, w)] for w in (step.neighbours, step.contexts)
        )
        labels = np.arange(len(targets)) == 0
        counted = labels | (np.array(targets) != targets[0])
        dots = words[neighbours] @ contexts[targets].T
        sigmoids = 1 / (1 + np.exp(-dots))
        steps = 0.05 * (1 - step.position / trainer.total) * (labels - sigmoids) * counted

        close = np.testing.assert_allclose
        close(step.words_before, words[neighbours])
        close(step.contexts_before, contexts[targets])
        close(step.dots, dots, atol=1e-5)
        close(step.sigmoids, sigmoids, atol=1e-5)
        close(step.steps, steps, atol=1e-6)
        close(step.steps, step.rate * (labels - step.sigmoids) * ~step.skipped, atol=1e-7)
        close(step.losses, -np.log(np.where(labels, sigmoids, 1 - sigmoids)) * counted, atol=1e-4)
        np.add.at(words, neighbours, steps @ step.contexts_before)
        np.add.at(contexts, targets, steps.T @ step.words_before)
        close(trainer.word_vectors, words, atol=1e-5)
        close(trainer.context_vectors, contexts, atol=1e-5)
        close(step.words_after, words[neighbours], atol=1e-5)
        close(step.contexts_after, contexts[targets], atol=1e-5)
        assert with_role(step, "neighbour") == step.neighbours
        assert with_role(step, "centre") == [step.centre]
        skipped += step.skipped.sum()
    assert skipped > 0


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
