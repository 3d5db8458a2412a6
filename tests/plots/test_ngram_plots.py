import json
import math

import numpy as np
import plotly.graph_objects as go
import pytest

from lmcore import ngram
from lmcore.plots import perplexity
from lmcore.plots.log_scale import span, ticks
from lmcore.plots.ngram import good_turing, surprisal
from lmcore.plots.ngram.heatmaps import heatmaps
from lmcore.plots.ngram.occurrences import word_table
from lmcore.plots.ngram.smoother_marks import colours
from lmcore.plots.tables import Matrices, Matrix, Scale, TableFigure
from lmcore.text import load_sample


class Uniform(ngram.LanguageModel):
    title = "My <own> model"

    def distribution(self, history):
        return np.full(self.lexicon.size, 1 / self.lexicon.size)


@pytest.fixture(scope="module")
def texts():
    return ngram.split(load_sample("tales"))


@pytest.fixture(scope="module")
def comparison(texts):
    return ngram.compare(*texts, smoothers=["mle", "katz", Uniform, "stupid_backoff"])


def test_every_plot_takes_a_students_own_model(texts, comparison):
    resampled, held_out = ngram.bootstrap(comparison), ngram.held_out_counts(comparison)
    following = ngram.next_words(comparison, "he")
    figures = [
        heatmaps(comparison),
        heatmaps(comparison, view="versus", baseline="uniform"),
        heatmaps(comparison, large="uniform"),
        word_table(comparison, "he", ["was"]),
        perplexity.ranking(comparison),
        perplexity.scores_table(comparison),
        perplexity.perplexity_bars(comparison),
        perplexity.perplexity_curves(ngram.by_order(*texts, smoothers=[Uniform]), "Order"),
        perplexity.perplexity_intervals(resampled),
        perplexity.difference_histogram(resampled, "katz", "uniform"),
        good_turing.held_out_table(held_out),
        good_turing.held_out_lines(held_out, "uniform"),
        surprisal.next_word_table(following),
        surprisal.unseen_share_bars(following),
        surprisal.bits_bars(ngram.bits_spent(comparison)),
        surprisal.sentence_table(ngram.score_sentence(comparison, "he was glad")),
    ]
    for figure in figures:
        if isinstance(figure, dict):  # ECharts draws on a canvas, where no markup is read.
            assert "My <own> model" in json.dumps(figure, allow_nan=False)
        else:
            drawn = figure.html() if isinstance(figure, TableFigure) else str(figure.to_dict())
            assert "My &lt;own&gt; model" in drawn


def test_bits_add_up_beside_the_longest_ngram_that_training_saw():
    toy = load_sample("toy")
    scored = ngram.score_sentence(ngram.compare(toy, toy, smoothers=["absolute"]), "hong soup")
    (matrix,) = surprisal.sentence_table(scored, in_bits=True).matrices.values()
    assert matrix.totals["Seen as"] == ["2-gram", "1-gram", "2-gram"]
    assert float(*matrix.footer["Sum"]) == pytest.approx(matrix.values.sum(), rel=0.005)


def test_models_have_different_colours_and_the_labs_keep_theirs():
    together = colours([*ngram.SMOOTHERS, "neural", "mixture", "mine", "yours"])
    assert len(set(together.values())) == len(together)
    assert colours(["mine", "katz"])["katz"] == together["katz"]


def test_the_plotly_bar_of_an_infinite_perplexity_is_the_longest(comparison):
    figure = perplexity.perplexity_bars(comparison)
    assert isinstance(figure, go.Figure)
    for bars in figure.data:
        assert bars.text[-1] == "∞"
        assert max(bars.x[:-1]) < bars.x[-1] < math.inf


def test_infinite_points_lie_above_every_curve(texts):
    curves = ngram.by_order(*texts, smoothers=["mle", "katz"])
    figure = perplexity.perplexity_curves(curves, "Order")
    unsmoothed, katz, infinite, _ = figure["series"]
    assert [value for _, value in unsmoothed["data"]] == [None] * 5
    marks = [(mark["name"], *mark["value"]) for mark in infinite["data"]]
    assert marks == [("∞", order, pytest.approx(figure["yAxis"]["max"])) for order in range(1, 6)]
    assert max(value for _, value in katz["data"]) < figure["yAxis"]["max"]
    assert max(figure["yAxis"]["axisLabel"]["customValues"]) < figure["yAxis"]["max"]


def test_any_range_gets_a_few_ticks_inside_it():
    for low, ratio in 10 ** np.random.default_rng(0).uniform([-6, -3], [6, 1.2], (500, 2)):
        low, high = span([low, low * 10**ratio, math.inf])
        marks = ticks(low, high)
        assert low <= min(marks) and max(marks) <= high and len(marks) <= 9


def test_one_value_gets_an_axis_with_room_round_it():
    low, high = span([3, 3], margin=0)
    assert low < 2.9 and high > 3.1 and 3 in ticks(low, high)


def test_a_long_heading_wraps_and_does_not_widen_every_column():
    names = ["grimm_household_tales", "lang_blue", "lang_red"]
    drawn = Matrices(names, names, {"": Matrix("", np.eye(3), Scale(0, 1))}).html()
    assert "--letters:13" in drawn
    assert "grimm_<wbr>household_<wbr>tales" in drawn
