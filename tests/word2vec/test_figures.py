import json

import numpy as np
import pytest
from lxml import html

from lmcore.plots.word2vec import training, vectors, word_map
from lmcore.plots.word2vec.inside import PULL, PUSH, draws, pairs
from lmcore.plots.word2vec.inside import step as step_plots
from lmcore.plots.word2vec.inside.arrows import step_arrows
from lmcore.plots.word2vec.inside.diagram import model_diagram
from lmcore.text import Corpus, load_sample
from lmcore.word2vec import PRESETS, Run, Trainer, TrainingSettings, evaluate, parse_questions, pmi
from lmcore.word2vec.analysis import projection
from lmcore.word2vec.analysis.pairs import Pair
from lmcore.word2vec.recording.moving_map import HEIGHT, WIDTH

AWKWARD = ["<b>x</b>", "1984", "nan", "$x$", "{c}", "%d"]


@pytest.fixture(scope="module")
def awkward():
    corpus = Corpus.from_sentences([AWKWARD, AWKWARD[::-1]] * 5)
    return Run(corpus, TrainingSettings(subsample=0)).finish()


@pytest.fixture(scope="module")
def healthy():
    return Run(load_sample("small_world"), TrainingSettings(epochs=3)).finish()


@pytest.fixture(scope="module")
def diverged():
    return Run(load_sample("small_world"), PRESETS["diverge"].settings).finish()


def formatters(part):
    if isinstance(part, dict):
        yield from [part["formatter"]] if "formatter" in part else []
        part = list(part.values())
    for item in part if isinstance(part, list) else []:
        yield from formatters(item)


def test_charts_are_plain_json_in_which_no_word_is_a_template(awkward):
    trained, step = awkward.vectors(), awkward.trainer.preview()
    charts = [
        vectors.analogy_arrows(projection.analogy_plane(trained, trained.analogy(*AWKWARD[3:]))),
        vectors.pmi_scatter(
            pmi.compare_with_pmi(awkward.trainer, pmi.count_pairs(awkward.trainer))
        ),
        vectors.ratings_scatter(evaluate(trained, parse_questions("{c} nan 1\n{c} $x$ 2"))),
        step_arrows(step, 0),
        model_diagram(step, 0),
        draws.keep_curve(awkward.trainer),
        draws.noise_curve(awkward.trainer),
        word_map.moving_map(awkward, 5, [0]),
        word_map.still_map(projection.pca(trained, AWKWARD), None, ["{c}"], zoom=2),
    ]
    used = set(formatters(json.loads(json.dumps(charts, allow_nan=False))))
    assert "{\N{WORD JOINER}c}" in used
    assert {text for text in used if "{c}" in text or "%d" in text} == {"{b}: {c}"}


def test_tables_and_the_solid_map_keep_words_as_text(awkward):
    trained = awkward.vectors()
    markup = [
        vectors.cosine_bars(trained.neighbours("nan")).html(),
        step_plots.step_table(awkward.trainer.preview(), 0).html(),
        pairs.marked_sentence([(word, "target") for word in AWKWARD], {}),
        str(word_map.solid_map(projection.pca(trained, AWKWARD, 3)).to_dict()),
    ]
    for text in markup:
        assert "&lt;b&gt;x" in text
        assert "<b>x" not in text


def test_the_moving_map_labels_every_word_and_hardly_any_overlap(healthy):
    watched = [healthy.recorded_row(word) for word in ("king", "queen", "the")]
    *groups, trail, _, _ = word_map.moving_map(healthy, len(healthy.frames) - 1, watched)["series"]
    points = {item["name"]: item["value"] for group in groups for item in group["data"]}
    assert len(points) >= 120
    assert (len(trail["data"]), trail["data"][-1]) == (len(healthy.frames), points["king"])
    pixels, widths = (
        np.array(list(points.values())) * [WIDTH, HEIGHT] / 2,
        [6 * len(w) for w in points],
    )
    across, up = np.abs(pixels[:, None] - pixels).T
    overlapping = (across < np.add.outer(widths, widths) / 2) & (up < 14)
    assert (overlapping.sum() - len(points)) / 2 <= 2


def test_zooming_keeps_the_found_word_in_view(healthy):
    layout = projection.pca(healthy.vectors(), "king queen paris rome cat dog eat")
    for word, point in zip(layout.words, layout.points, strict=True):
        places = 100 * (point - layout.points.min(axis=0)) / np.ptp(layout.points, axis=0)
        windows = word_map.still_map(layout, None, [word], zoom=4)["dataZoom"]
        for window, place in zip(windows, places, strict=True):
            assert window["end"] - window["start"] == pytest.approx(25)
            assert window["start"] - 1e-3 <= place <= window["end"] + 1e-3


def test_a_runaway_loss_gets_a_log_scale_and_stays_valid_json(diverged):
    options = training.loss_chart(diverged.history())
    assert options["yAxis"]["type"] == "log"
    assert json.loads(json.dumps(options, allow_nan=False)) == options


def test_a_diverged_run_leaves_by_the_top_and_flattens_no_other(healthy, diverged):
    good = training.Compared("Run 1", "#000000", healthy.history())
    runaway = training.Compared("Run 2", "#111111", diverged.history())
    both = training.losses_compared([good, runaway])
    assert both["yAxis"] == training.losses_compared([good])["yAxis"]
    bad = both["series"][1]
    assert (bad["name"], bad["data"][-1][1]) == ("Run 2 diverged", both["yAxis"]["max"])


@pytest.mark.parametrize("method", ["skipgram", "cbow"])
@pytest.mark.parametrize("objective", ["negatives", "hierarchical", "softmax"])
def test_pulled_arrows_move_along_the_target_and_pushed_ones_against_it(healthy, method, objective):
    settings = TrainingSettings(method=method, objective=objective, one_context=True, dim=16)
    step = Trainer(healthy.corpus, settings).preview()
    options = step_arrows(step, 0)
    shafts, moves, *_ = options["series"]
    start, tip = shafts["data"][0]["coords"]
    assert tip[0] > start[0]
    assert tip[1] == pytest.approx(start[1], abs=1e-3)  # So w points to the right.
    ways = {
        (move["lineStyle"]["color"], move["coords"][1][0] > move["coords"][0][0])
        for move in moves["data"]
    }
    assert ways & {(PULL, True), (PUSH, False)}
    assert not ways & {(PULL, False), (PUSH, True)}
    (x, y), box = (options["xAxis"], options["yAxis"]), options["grid"]
    assert (x["max"] - x["min"]) / box["width"] == pytest.approx(
        (y["max"] - y["min"]) / box["height"]
    )


def test_no_name_hides_the_head_of_a_move(healthy):
    for skip in range(10):
        step = healthy.trainer.preview(skip)
        _, moves, _, names = step_arrows(step, step.clearest_row)["series"]
        heads = np.array([move["coords"][1] for move in moves["data"]])
        for name in names["data"]:
            reach = [3 * len(name["name"]), 10]
            assert not (np.abs(heads - name["value"]) < reach).all(axis=1).any()


def test_the_tables_step_is_the_rate_times_the_error(healthy):
    step = healthy.trainer.preview()
    _, *rows = html.fromstring(step_plots.step_table(step, 0).html()).iter("tr")
    assert [row[0].text for row in rows] == [step.centre, *step.negatives]
    for _, dot, answer, goal, _, moved, _ in ([cell.text for cell in row] for row in rows):
        assert float(answer) == pytest.approx(1 / (1 + np.exp(-float(dot))), abs=2e-3)
        assert float(moved) == pytest.approx(step.rate * (int(goal) - float(answer)), abs=2e-4)


def test_a_pair_is_scored_as_by_hand():
    pair = Pair((2, 1), (-1, 3))
    assert (pair.dot, round(pair.probability, 4)) == (1, 0.7311)  # 1 / (1 + 1 / e)
