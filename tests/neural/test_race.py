import math
from dataclasses import replace

import numpy as np
import pytest
from lxml import html

from lmcore import neural, ngram
from lmcore.neural import NeuralSettings, Race
from lmcore.neural import race as recording
from lmcore.neural.verdict import outcome, overfitting, standing
from lmcore.ngram import NgramSettings
from lmcore.ngram.scoring import Score
from lmcore.text import Corpus, load_sample


@pytest.fixture(scope="module")
def rivals():
    return ngram.compare(*ngram.split(load_sample("french")), smoothers=neural.RIVALS)


def curves(race):
    return [(frame.epoch, frame.training, frame.test) for frame in race.frames]


def test_on_the_tales_the_network_falls_through_every_line(race):
    lines = [score.perplexity for score in race.rivals.scores.values()]
    network = race.comparison.scores["neural"].perplexity
    assert race.frames[0].test > 1.5 * min(lines) and network < 0.95 * min(lines)
    assert (race.position, len(race.frames)) == (race.total, race.frame_count)
    assert race.verdict()[0].startswith(f"The network wins, with {network:.1f} against")
    assert race.verdict(0)[0].startswith("Untrained") and race.warning() is None


def test_pausing_changes_no_frame(rivals):
    whole, sliced = (Race(rivals, NeuralSettings(epochs=2)) for _ in range(2))
    while not sliced.finished:
        sliced.advance(100)
    assert curves(whole.finish()) == curves(sliced)
    assert whole.comparison.results() == sliced.comparison.results()


def test_a_long_test_text_is_estimated_until_the_last_frame(race, monkeypatch):
    monkeypatch.setattr(recording, "TEST_SAMPLE", 1500)
    sampled = Race(race.rivals, NeuralSettings(epochs=1)).finish()
    monkeypatch.undo()
    whole = Race(race.rivals, NeuralSettings(epochs=1)).finish()
    assert [frame.is_estimate for frame in sampled.frames[-2:]] == [True, False]
    assert "about" in sampled.verdict(3)[0] and "about" not in whole.verdict(3)[0]
    assert sampled.frames[-1].test == pytest.approx(whole.comparison.scores["neural"].perplexity)
    assert np.array(curves(sampled)) == pytest.approx(np.array(curves(whole)), rel=0.1)


def test_overfitting_is_told_once_it_has_happened(rivals):
    race = Race(rivals, neural.PRESETS["overfit"].settings).finish()
    assert race.warning(0) is None
    assert race.warning().startswith(f"Overfitting since epoch {race.trained.kept_epoch}:")
    assert f"after epoch {race.trained.kept_epoch}: it then overfitted" in race.verdict()[1]
    last, kept = race.frames[-1], race.comparison.scores["neural"].perplexity
    assert last.training < kept < last.test
    assert overfitting([9.0, 8.0, 8.3]) is None and "from 8 to 8.5." in overfitting([9.0, 8.0, 8.5])


@pytest.mark.parametrize("decay", [0.0, 10.0])
def test_a_diverged_run_wins_nothing(rivals, decay):
    race = Race(rivals, replace(neural.PRESETS["diverge"].settings, decay=decay)).finish()
    assert race.diverged and race.comparison is None and race.vectors().diverged
    assert "diverged" in race.verdict()[0] and race.frames[-1].test > race.frames[0].test
    assert "nan" not in race._repr_html_() and "diverged" in race._repr_html_()
    assert not any(math.isnan(value) for point in curves(race) for value in point)


@pytest.mark.parametrize(
    ("network", "mixture", "said"),
    [
        ([4, 4], [2, 2], ["network wins, with 4 against 8", "ahead too", "beats both"]),
        ([16, 16], [9, 9], ["Counting wins: Katz", "behind too", "does not beat Katz"]),
        ([16, 2], [6, 6], ["network wins", "is behind: 16 against 8", "not beat the network"]),
        ([4, 4], [4, 3.99999], ["network wins", "ahead too", "does not beat the network"]),
        ([4, 16], [4, 4], ["tie", "is ahead: 4 against 8", "beats both"]),
    ],
)
def test_the_outcome_is_true_of_the_scores(race, network, mixture, said):
    """Each model has a known word and an unknown one, with these inverse probabilities."""
    inverses = {"add_one": [64, 64], "katz": [8, 8], "neural": network, "mixture": mixture}
    scores = {
        name: Score(np.log2(pair), np.array([False, True])) for name, pair in inverses.items()
    }
    for words, sentence in zip(said, outcome(replace(race.comparison, scores=scores)), strict=True):
        assert words in sentence


def test_the_standing_names_the_next_smoother_to_pass(rivals):
    best, second, *_ = (rivals.scores[name].perplexity for name in rivals.ranking)
    assert "ahead of every" in standing(rivals, best - 1, False)
    assert "behind every" in standing(rivals, math.inf, False)
    between = standing(rivals, (best + second) / 2, False)
    assert f"past 6 of the 7 smoothers. Next is {rivals.titles[rivals.ranking[0]]}" in between


@pytest.mark.parametrize("order", [1, 3])
def test_the_smallest_text_can_race(order):
    text = Corpus.from_sentences([["a"]])
    race = Race.of(text, text, NgramSettings(order=order)).finish()
    assert math.isfinite(race.comparison.scores["neural"].perplexity)
    assert neural.best_guesses(race.comparison) == []
    assert race.verdict()[-1] == "The test text is too short to trust."


def test_a_notebook_shows_tables(race):
    assert "The network wins" in race._repr_html_() and "<table>" in race._repr_html_()
    drawn = html.fromstring(race._repr_html_()).find(".//polyline").get("points").split()
    heights = [float(point.split(",")[1]) for point in drawn]
    assert len(heights) == len(race.frames) and heights[0] + 100 < heights[-1]
    assert "(kept)" in race.trained._repr_html_() and "128 × 64" in race.trained._repr_html_()
    assert "After &lt;s&gt; the" in neural.forward_pass(race.model, "the")._repr_html_()
    assert " at 0x" not in repr([race, race.trained, race.model, race.trained.mixture])
