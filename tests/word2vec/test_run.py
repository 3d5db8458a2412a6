import csv
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from lxml import html

from lmcore import LabError
from lmcore.text import Corpus, load_sample
from lmcore.word2vec import PRESETS, Run, TrainingSettings, parse_questions, small_world_key, train

SHORT = TrainingSettings(epochs=4)


@pytest.fixture(scope="module")
def run():
    key = small_world_key()
    return Run(load_sample("small_world"), SHORT, False, key.analogies, key.groups).finish()


def test_recording_leaves_the_vectors_as_plain_training_gives_them(run):
    assert run.vectors().matrix.tobytes() == train(run.corpus, SHORT).vectors.matrix.tobytes()


def test_the_loss_falls_and_the_score_rises(run):
    first, *_, last = run.history().measurements
    assert (first.epoch, last.epoch) == (0, 4)
    assert first.loss == pytest.approx(6 * np.log(2))
    assert last.loss < first.loss / 2
    assert first.score < 0.05 < 0.9 < last.score


def test_words_glide_and_end_among_their_group(run):
    paths = np.array([frame.points[run.shown] for frame in run.frames], float)
    assert all(np.abs(after - before).mean() < 0.15 for before, after in pairwise(paths))
    groups = np.array([small_world_key().groups[run.trainer.words[row]] for row in run.shown])

    def beside_own_group(points):
        distances = np.linalg.norm(points[:, None] - points, axis=2) + 9 * np.eye(len(points))
        return (groups[distances.argmin(axis=1)] == groups).mean()

    assert beside_own_group(paths[0]) < 0.3 < 0.6 < beside_own_group(paths[-1])


def test_slices_of_any_size_give_the_same_frames(run):
    sliced = Run(run.corpus, SHORT, False, run.questions, small_world_key().groups)
    while not sliced.trainer.finished:
        sliced.advance(3_001)
    assert sliced.history().measurements == run.history().measurements


def test_frames_fit_a_fixed_budget_however_many_words_there_are():
    corpus = Corpus.from_sentences([[f"w{i}", f"w{i + 1}"] for i in range(30_000)])
    run = Run(corpus, TrainingSettings(dim=8, epochs=1, min_count=1)).finish()
    assert sum(frame.points.nbytes for frame in run.frames) < 4e6
    with pytest.raises(LabError, match="commonest words"):
        run.recorded_row("w0")


def test_a_small_text_overfits():
    history = (
        Run(load_sample("tales"), TrainingSettings(epochs=30), held_out=True).finish().history()
    )
    assert 0 < history.overfits_from() < 15
    assert history.last("held_out_loss") > history.last("loss") + 0.3


def test_a_diverging_run_ends_on_a_finite_frame_and_says_so_everywhere(run):
    diverged = Run(run.corpus, PRESETS["diverge"].settings, questions=run.questions).finish()
    assert diverged.vectors().diverged
    assert diverged.history().last("score") is diverged.history().last("loss") is None
    assert "diverged" in repr(diverged)
    assert "diverged" in diverged._repr_html_()
    assert diverged.frames[-1].measured.position == diverged.trainer.position
    assert np.isfinite(diverged.frames[-1].points).all()


def test_questions_too_slow_to_follow_are_not_scored(run):
    assert (
        Run(run.corpus, questions=parse_questions("man woman king queen\n" * 40_000)).questions
        is None
    )


def test_the_csv_holds_every_frame_at_full_precision(run):
    rows = list(csv.DictReader(run.history().to_csv().decode("utf-8-sig").splitlines()))
    assert [float(row["training_loss"]) for row in rows] == [f.measured.loss for f in run.frames]


def test_an_earlier_frame_knows_nothing_of_what_came_later(run):
    diverged = Run(run.corpus, PRESETS["diverge"].settings).finish().history()
    assert not diverged.until(len(diverged.measurements) - 2).diverged
    assert diverged.until(len(diverged.measurements) - 1).diverged
    assert run.history().until(0).last("loss") == run.history().chance_loss


@pytest.mark.parametrize("method", ["skipgram", "cbow"])
@pytest.mark.parametrize("objective", ["negatives", "hierarchical", "softmax"])
def test_every_model_starts_at_chance_and_learns(run, method, objective):
    settings = TrainingSettings(epochs=1, dim=16, method=method, objective=objective)
    history = Run(run.corpus, settings).finish().history()
    assert history.until(1).last("loss") == pytest.approx(history.chance_loss, rel=0.05)
    assert history.last("loss") < 0.85 * history.chance_loss


def test_a_notebook_shows_the_figures_and_every_word_as_text():
    corpus = Corpus.from_sentences([["<b>x</b>", "a&b", "$x$"]] * 9)
    run = Run(corpus, TrainingSettings(subsample=0, epochs=7), held_out=True).finish()
    shown = html.fromstring(run._repr_html_())
    *_, last_row = ([cell.text for cell in row] for row in shown.iter("tr"))
    final = run.history().measurements[-1]
    assert last_row == ["7.000", f"{final.loss:.3f}", f"{final.held_out_loss:.3f}"]
    assert {text.text for text in shown.iter("text")} >= {"<b>x</b>", "a&b", "$x$"}
    assert repr(run) == "<Run: 3 words, epoch 7 of 7>"


def test_the_untrained_map_needs_no_compiler():
    script = (
        "import sys; from lmcore.text import load_sample; from lmcore.word2vec import Run;"
        "Run(load_sample('toy')); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
