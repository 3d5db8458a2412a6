import json

import numpy as np
import plotly.graph_objects as go
import pytest

from lmcore.plots import microscope, training, vectors, word_map, word_points
from lmcore.text import Corpus, load_sample
from lmcore.word2vec import (
    PRESETS,
    Run,
    TrainingSettings,
    evaluate,
    parse_questions,
    pmi,
    projection,
)

AWKWARD = ["<s>", "<b>x</b>", "1984", "nan", "$x$", "{c}"]


@pytest.fixture(scope="module")
def figures():
    run = Run(Corpus.from_sentences([AWKWARD, AWKWARD[::-1]] * 5), TrainingSettings(subsample=0))
    step, trained = run.step(), run.finish().vectors()
    rated = parse_questions("<s> nan 1\n<s> $x$ 2")
    return {
        "bars": vectors.cosine_bars(trained.neighbours("nan")),
        "arrows": vectors.analogy_arrows(
            projection.analogy_plane(trained, trained.analogy(*AWKWARD[:3]))
        ),
        "pmi": vectors.pmi_scatter(pmi.compare_with_pmi(run.trainer, pmi.count_pairs(run.trainer))),
        "ratings": vectors.ratings_scatter(evaluate(trained, rated)),
        "table": microscope.step_table(step),
        "moves": microscope.step_moves(step),
        "keep": microscope.keep_curve(run.trainer),
        "noise": microscope.noise_curve(run.trainer),
        "solid": word_map.solid_map(projection.pca(trained, AWKWARD, 3), {"<s>": "<s>"}, ["nan"]),
        "runs": training.runs_compared([run.history()], ["<s>"], "loss", "Loss"),
    }


def test_figures_are_valid_and_keep_words_as_text(figures):
    for name, figure in figures.items():
        text = str(go.Figure(figure.to_dict()).to_dict())
        assert "<s>" not in text, name
        assert "<b>x" not in text, name
    assert "&lt;s&gt;" in figures["bars"].layout.yaxis.ticktext


def test_the_moving_map_labels_many_words_but_no_two_in_one_place():
    run = Run(load_sample("small_world"), TrainingSettings(epochs=2)).finish()
    king = run.recorded_row("king")
    series = word_map.moving_map(run, 60, [king])["series"]
    *groups, trail = series
    items = [item for group in groups for item in group["data"]]
    labelled = {i["name"]: i["value"] for i in items if i.get("label", {}).get("show", True)}
    assert len(labelled) > 25
    assert (len(trail["data"]), trail["data"][-1]) == (61, labelled["king"])
    pixels = np.array(list(labelled.values())) * word_points.MAP_PIXELS / 2
    close = (np.abs(pixels[:, None] - pixels) < [14, 16]).all(axis=2)
    assert close.sum() == len(labelled)


def test_watched_words_in_one_place_all_keep_their_labels():
    words = ["man", "woman", "king", "queen"]
    points = word_points.stacked(words, np.full((4, 2), 0.9))
    assert np.abs(points).max() <= 1
    assert not word_points.crowded_out(words, 4, [points])


def test_a_runaway_loss_gets_a_log_scale_and_stays_valid_json():
    run = Run(load_sample("small_world"), PRESETS["diverge"].settings).finish()
    options = training.loss_chart(run.history())
    assert options["yAxis"][0]["type"] == "log"
    assert json.loads(json.dumps(options, allow_nan=False)) == options
