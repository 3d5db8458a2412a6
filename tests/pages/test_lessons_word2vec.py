"""Each lesson's answer, and the figures in its explanation, are true of the page that it opens."""

import numpy as np
import pytest

from lmcore.word2vec import TrainingSettings, small_world_key
from pages.teaching import course
from tests.pages.smoothing import bars
from tests.pages.word2vec import listing, press, run_of, said


def windows(app):
    expected = [f"` (sailed,\N{NO-BREAK SPACE}{word}) `" for word in ("we", "to", "hong")]
    assert f"**3** of the pairs (w, c): {' '.join(expected)} Words" in said(app)
    return "Three"


def pairs(app):
    assert "**8** in this sentence" in said(app)
    return "Eight"


def dot(app):
    assert r"2 \times (-1) + 1 \times 2 = \mathbf{0}" in said(app)
    assert r"\mathbf{0.500}" in said(app)
    assert "right angles" in said(app)
    return "0"


def step(app):
    assert "outweigh the pull" not in said(app)
    for _ in range(8):
        positive, *negatives = listing(app, "score, loss and step")
        assert len(negatives) == 5
        assert float(positive["Step"]) > 0 >= max(float(row["Step"]) for row in negatives)
        fell = float(positive["New w · c"]) < float(positive["w · c"])
        assert fell == ("the true pair's score falls" in said(app))
        press(app, "Step")
    return "Pulls them together"


def softmax(app):
    costs = {name: float(text.replace(",", "")) for name, text in bars(app, "dot products").items()}
    assert costs["negatives"] == 6
    assert costs["softmax"] == len(run_of(app).vectors())
    assert costs["softmax"] / 6 == pytest.approx(150, rel=0.1)
    return "About 150 times"


def clusters(app):
    run = run_of(app)
    capitals = {word for word, group in small_world_key().groups.items() if group == "capitals"}
    assert max(len(capitals.intersection(words)) for words in run.corpus.sentences()) == 1
    nearest = [match.word for match in run.finish().vectors().neighbours("paris")]
    assert nearest[0] in capitals
    assert len(capitals.intersection(nearest[:10])) >= 7
    return "Other capitals"


def analogies(app):
    run = run_of(app)
    assert run.finish().history().last("score") > 0.95
    assert run.vectors().analogy("man", "woman", "king").answers[0].word == "queen"
    return "Nearly all"


def subsampling(app):
    run = run_of(app)
    trainer = run.trainer
    assert (trainer.words[0], round(trainer.counts.sum() / trainer.counts[0])) == ("the", 9)
    assert trainer.keep_probability[0] < 0.1
    assert np.average(trainer.keep_probability, weights=trainer.counts) == pytest.approx(
        1 / 3, abs=0.05
    )
    return "Over nine times in ten"


def negatives(app):
    run = run_of(app)
    assert run.finish().history().last("loss") < 0.005
    any_pair = run.trainer.word_vectors @ run.trainer.context_vectors.T
    assert (any_pair > 0).mean() > 0.99
    return "It falls to zero"


def rate(app):
    run = run_of(app)
    assert run.settings.rate == pytest.approx(6 * TrainingSettings().rate)
    assert run.settings.constant_rate
    history = run.finish().history()
    losses = [measured.loss for measured in history.measurements if measured.loss]
    assert history.diverged
    assert min(losses) < 0.8 * history.chance_loss
    assert losses[-1] > 3 * history.chance_loss
    return "Falls, then explodes"


CLAIMS = [windows, pairs, dot, step, clusters, analogies, subsampling, negatives, softmax, rate]


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_claim_is_true_of_the_page_that_opens(open_page, claim):
    app = open_page("word2vec", lesson=claim.__name__)
    assert not (app.error or app.warning)
    assert claim(app) == course.lessons()[claim.__name__].answer
