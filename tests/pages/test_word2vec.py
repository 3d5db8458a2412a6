import json
import shlex
import subprocess
import sys
import time

import pytest

from lmcore.word2vec import PRESETS, load_vectors

TABS = ["ask", "map", "step", "pmi", "judge", "compare", "export"]
QUICK = {"full_speed": "true", "epochs": 3}


def desk(app):
    return app.session_state["word2vec desk"]


def run_of(app):
    return desk(app).bench.run


def press(app, key):
    app.button(key=key).click().run()
    assert not app.exception


def train(app):
    press(app, "play")
    deadline = time.monotonic() + 90
    while desk(app).bench.player.playing:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return app.run()


def open_tab(app, name):
    app.session_state["links"].own["word2vec"]["tab"] = name
    app.run()
    assert not app.exception
    return app


def said(app):
    return " ".join(
        item.value for kind in (app.markdown, app.caption, app.info, app.error) for item in kind
    )


def upload(app, label, name, content):
    next(box for box in app.file_uploader if box.label == label).set_value(
        (name, content, "text/plain")
    )
    app.run()
    assert not app.exception


def test_the_untrained_map_shows_before_any_click(open_page):
    app = open_page("word2vec")
    _, moving_map = (json.loads(chart.proto.spec) for chart in app.get("echarts_chart"))
    assert sum(len(series["data"]) for series in moving_map["series"]) > 100
    assert "untrained" in app.get("progress")[0].proto.text


def test_training_solves_the_classic_analogy(open_page):
    text = said(train(open_page("word2vec", **QUICK)))
    assert "≈ **` queen `**" in text
    assert "ranks **1** of" in text
    assert "` horse ` is the odd one out" in text


@pytest.mark.parametrize(
    "link",
    [
        QUICK | {"held_out": "true"},
        {"preset": "diverge", "full_speed": "true"},
        QUICK | {"sample": "toy", "dim": 2, "held_out": "true"},
        QUICK | {"sample": "gushi", "preset": "classic", "subsample": 0},
    ],
)
def test_every_tab_works_before_and_after_training(open_page, link):
    app = open_page("word2vec", **link)
    for tab in TABS:
        assert not open_tab(app, tab).error
    press(app, "step")
    assert "Stepped, with" in said(app)
    train(app)
    for tab in TABS:
        assert not open_tab(app, tab).error


@pytest.mark.parametrize("view", ["pca", "tsne", "axes", "pca3"])
def test_every_view_of_the_map(open_page, view):
    app = open_page("word2vec", tab="map", view=view, colour="cluster", map_words=6, find="Paris")
    assert not app.error
    assert len(app.get("echarts_chart")) + len(app.get("plotly_chart")) == 4
    assert "is nearest to ` paris `" in said(app)


def test_a_preset_sets_the_defaults_that_a_link_overrides(open_page):
    app = open_page("word2vec", preset="classic", window=2)
    assert run_of(app).settings.changes() == PRESETS["classic"].settings.changes() | {"window": 2}
    app.selectbox(key="word2vec.preset").select("diverge").run()
    assert run_of(app).settings == PRESETS["diverge"].settings


def test_a_diverging_run_says_why(open_page):
    app = train(open_page("word2vec", preset="diverge", full_speed="true"))
    assert "Training diverged: a learning rate of" in said(app)


def test_overfitting_is_pointed_out(open_page):
    app = train(
        open_page("word2vec", sample="tales", held_out="true", full_speed="true", epochs=30)
    )
    assert "**Overfitting** since epoch" in said(app)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ({"min_count": 999_999}, "minimum count"),
        ({"word": "quean"}, "Did you mean “queen”"),
        ({"watch": "king, <b>x</b>"}, "` “<b>x</b>” `"),
    ],
)
def test_a_bad_request_gets_a_message(open_page, link, message):
    assert message in open_page("word2vec", **link).error[0].value


def test_a_run_survives_new_settings_and_a_page_switch(open_page):
    app = open_page("word2vec", **QUICK)
    press(app, "step")
    run = run_of(app)
    app.number_input(key="word2vec.window").set_value(2).run()
    assert "old settings" in said(app)
    app.switch_page("../../pages/corpus.py").run().switch_page("../../pages/word2vec.py").run()
    assert run_of(app) is run
    press(app, "reset")
    assert (run_of(app).settings.window, run_of(app).trainer.position) == (2, 0)


def test_another_corpus_gets_its_own_run_and_the_old_one_waits(open_page):
    app = open_page("word2vec", epochs=1000)
    press(app, "play")
    player = desk(app).bench.player
    app.sidebar.selectbox[0].select("toy").run()
    assert not player.playing
    assert (run_of(app).corpus, run_of(app).trainer.position) == (
        app.session_state.chosen.corpus,
        0,
    )
    app.sidebar.selectbox[0].select("small_world").run()
    assert run_of(app) is player.run


def test_scrubbing_shows_an_earlier_frame(open_page):
    app = open_page("word2vec", **QUICK)
    untrained = app.get("echarts_chart")[1].proto.spec
    assert train(app).get("echarts_chart")[1].proto.spec != untrained
    assert app.slider[0].set_value(0).run().get("echarts_chart")[1].proto.spec == untrained


def test_the_last_few_runs_are_compared_by_what_differed(open_page):
    app = open_page("word2vec", sample="toy", tab="compare", **QUICK)
    for window in range(1, 7):
        app.number_input(key="word2vec.window").set_value(window).run()
        train(app)
    assert list(app.dataframe[0].value["Run"]) == [f"Run {n}: window {n}" for n in range(2, 7)]


def test_uploaded_questions_are_scored_and_a_bad_file_loses_nothing(open_page):
    app = train(open_page("word2vec", tab="judge", **QUICK))
    upload(app, "A file of questions", "t.csv", b"king,queen,paris\nking,queen,zebra\n")
    assert [metric.value for metric in app.metric[2:]] == ["100.0%", "1 of 2 (50%)"]
    upload(app, "A file of questions", "bad.csv", b"king\n")
    assert "bad.csv" in app.error[0].value
    assert app.metric[3].value == "1 of 2 (50%)"


def test_a_loaded_file_is_explored_in_place_of_the_run(open_page):
    app = open_page("word2vec", tab="export")
    upload(app, "A word2vec file, text or binary", "v.txt", b"4 2\np 1 0\nq 4 3\nr 0 1\ns -1 0\n")
    open_tab(app, "ask").text_input(key="word2vec.word").set_value("r").run()
    assert "` q ` is nearest to ` r `" in said(app)
    for tab in TABS:
        assert not open_tab(app, tab).error


@pytest.mark.parametrize("link", [{}, {"preset": "classic", "dim": 20, "seed": 7}])
def test_the_notebook_and_the_command_reproduce_the_page(open_page, tmp_path, link):
    app = train(open_page("word2vec", tab="export", full_speed="true", **link))
    python, command = (block.value for block in app.code)
    namespace = {}
    exec(python, namespace)
    subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=tmp_path, check=True)
    shown = run_of(app).vectors().matrix.tobytes()
    assert namespace["vectors"].matrix.tobytes() == shown
    assert load_vectors(tmp_path / "vectors.txt").matrix.tobytes() == shown
