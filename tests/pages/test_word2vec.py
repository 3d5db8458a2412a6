"""The word2vec page's run, and the views of it."""

import pytest

from lmcore.word2vec import PRESETS
from tests.pages.word2vec import chart, choose, listing, press, run_of, runs, said, train, upload

TABS = "train step pairs dot draws cost ask map pmi judge compare export".split()  # noqa: SIM905
QUICK = {"full_speed": "true", "epochs": 3}


def test_it_opens_on_the_untrained_map_of_skip_gram_without_plotly(open_page):
    app = open_page("word2vec")
    assert sum(len(series["data"]) for series in chart(app, "moving words")["series"]) > 100
    assert "untrained" in said(app)
    assert run_of(app).settings == PRESETS["default"].settings
    assert not app.get("plotly_chart")


@pytest.mark.parametrize(
    "link",
    [
        QUICK | {"held_out": "true"},
        {"preset": "diverge", "full_speed": "true"},
        QUICK | {"sample": "toy", "dim": 2, "held_out": "true", "objective": "softmax"},
        QUICK | {"sample": "chinese", "preset": "classic", "subsample": 0},
        QUICK | {"sample": "french", "method": "cbow", "objective": "hierarchical"},
    ],
)
def test_every_view_works_before_and_after_training(open_page, link):
    app = open_page("word2vec", **link)
    for tab in TABS:
        assert not (choose(app, tab=tab).error or app.warning), tab
    train(app)
    for tab in TABS:
        assert not (choose(app, tab=tab).error or app.warning), tab


def test_a_preset_sets_the_defaults_that_a_link_overrides(open_page):
    app = open_page("word2vec", preset="classic", window=2)
    assert run_of(app).settings.changes() == PRESETS["classic"].settings.changes() | {"window": 2}
    app.selectbox(key="word2vec.preset").select("diverge").run()
    assert run_of(app).settings == PRESETS["diverge"].settings


def test_settings_that_clash_get_a_message_and_can_be_put_right(open_page):
    app = press(open_page("word2vec", preset="classic", objective="hierarchical"), "Settings")
    assert "needs two matrices" in app.error[0].value
    assert app.button(key="play").disabled
    assert not app.toggle(key="word2vec.one_matrix").set_value(False).run().error


def test_the_drawer_has_a_control_for_every_setting(open_page):
    app = press(open_page("word2vec"), "Settings")
    drawn = {widget.key for widget in [*app.number_input, *app.selectbox, *app.toggle]}
    assert {f"word2vec.{name}" for name in run_of(app).settings.rules()} <= drawn


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ({"min_count": 999_999}, "minimum count"),
        ({"watch": "king, <b>x</b>"}, "` “<b>x</b>” `"),
        ({"tab": "pairs", "sentence": "?!"}, "no words"),
    ],
)
def test_a_bad_request_gets_a_message(open_page, link, message):
    assert message in open_page("word2vec", **link).error[0].value


def test_a_run_survives_new_settings_other_texts_a_lesson_and_another_page(open_page):
    app = train(open_page("word2vec", **QUICK))
    run = run_of(app)
    assert "old settings" in said(choose(app, window=2))
    for sample in ("toy", "french", "chinese"):
        train(app.selectbox(key="sample").select(sample).run())
    app.selectbox(key="sample").select("small_world").run()
    app.switch_page("../../pages/lessons.py").run().button(
        key="analogies: Nearly all"
    ).click().run()
    assert runs(app).phase == "untrained"
    assert run_of(press(app, "Close")) is run
    app.switch_page("../../pages/corpus.py").run().switch_page("../../pages/word2vec.py").run()
    assert run_of(app) is run
    press(app, "Reset")
    assert (run_of(app).settings.window, run_of(app).position) == (2, 0)


def test_a_run_that_waits_for_its_text_goes_only_when_it_is_discarded(open_page):
    app = open_page("word2vec", sample="toy", tab="compare")
    run_of(app).train_to(50)
    app.selectbox(key="sample").select("french").run()
    press(app, "Discard the run on")
    assert run_of(app.selectbox(key="sample").select("toy").run()).position == 0


def test_an_earlier_frame_is_shown_with_its_own_loss_score_and_verdict(open_page):
    app = train(open_page("word2vec", sample="tales", held_out="true", **QUICK | {"epochs": 30}))
    assert "**Overfitting** since epoch" in said(app)
    assert "Guessing costs" in said(app.slider(key="timeline").set_value(0).run())
    early = run_of(app).frames[20].measured
    assert f"Loss {early.loss:.2f} on training" in said(
        app.slider(key="timeline").set_value(20).run()
    )
    assert "Overfitting" not in said(app)

    app = open_page("word2vec", **QUICK)
    untrained = chart(app, "moving words")
    assert chart(train(app), "moving words") != untrained
    early = run_of(app).frames[30].measured
    assert f"Score {early.score:.1%}," in said(app.slider(key="timeline").set_value(30).run())
    assert chart(app.slider(key="timeline").set_value(0).run(), "moving words") == untrained


def test_a_diverged_run_warns_wherever_it_answers_and_offers_no_vectors(open_page):
    app = train(open_page("word2vec", preset="diverge", full_speed="true"))
    assert "Training diverged: a learning rate of" in said(app)
    for vectors in ("run", "run1"):
        for tab in ("ask", "map", "bias", "judge", "export"):
            assert "This run diverged" in said(choose(app, tab=tab, vectors=vectors)), tab
        assert [button.label for button in app.get("download_button")] == ["Loss as CSV"]
    assert not choose(app, tab="judge").metric
    assert "This run diverged" in said(choose(app, tab="pmi"))
    (row,) = listing(choose(app, tab="compare"), "final figures")
    assert row["Run"] == "Run 1 (diverged): Rate too high"
    assert row["Training loss"] == row["Analogies right"] == "diverged"


@pytest.mark.parametrize("is_trained", [False, True])
def test_a_step_moves_something_and_leaves_the_run_as_it_was(open_page, is_trained):
    app = open_page("word2vec", **QUICK)
    trainer = run_of(train(app) if is_trained else app).trainer
    before = trainer.position, trainer.word_vectors.tobytes(), trainer.context_vectors.tobytes()
    tables = [listing(press(app, "Step"), "score, loss and step") for _ in range(3)]
    assert tables[0] != tables[1] != tables[2]
    assert all(float(row["New w · c"]) != float(row["w · c"]) != 0 for row, *_ in tables)
    assert before == (
        trainer.position,
        trainer.word_vectors.tobytes(),
        trainer.context_vectors.tobytes(),
    )


@pytest.mark.parametrize("ahead", [0, 3])
def test_a_paused_run_really_takes_the_step_that_was_shown(open_page, ahead):
    app = open_page("word2vec", tab="step", ahead=ahead)
    run_of(app).train_to(5_000)
    shown = said(app.run())
    assert f"This is word {run_of(press(app, 'Step')).position:,} of the run" in shown


def test_a_refused_train_keeps_the_finished_run_and_says_why(open_page):
    app = train(open_page("word2vec", **QUICK))
    finished = run_of(app)
    train(choose(app, min_count=999_999))
    assert run_of(app) is finished and chart(app, "moving words")
    assert "minimum count" in choose(app, watch="king").error[0].value
    assert not choose(app, min_count=2).error
    assert run_of(train(app)).settings.min_count == 2


@pytest.mark.parametrize(
    ("link", "part"),
    [
        ({"method": "cbow"}, "mean\nw"),
        ({"objective": "hierarchical"}, "2: 0."),
        ({"objective": "softmax"}, "354 more"),
    ],
)
def test_the_diagram_shows_what_is_special_about_each_model(open_page, link, part):
    _, labels = chart(open_page("word2vec", tab="step", **link), "Diagram")["series"]
    assert any(label["name"].startswith(part) for label in labels["data"])


def test_runs_are_named_by_preset_and_changes_and_keep_their_colours(open_page):
    app = open_page("word2vec", sample="toy", tab="compare", full_speed="true")
    colours = {}
    for window in range(11, 18):
        for series in chart(train(choose(app, window=window)), "loss against")["series"]:
            assert colours.setdefault(series["name"], series["color"]) == series["color"]
    names = [row["Run"] for row in listing(app, "final figures")]
    assert names == [f"Run {n}: Recommended, window {n + 10}" for n in range(2, 8)]


def test_runs_are_compared_on_one_file_of_questions_however_often_it_is_uploaded(open_page):
    triples = ("t.csv", b"king,queen,paris\nking,paris,queen\n")
    app = train(open_page("word2vec", tab="judge", **QUICK))
    upload(app, "A file of questions", triples)
    train(choose(app, seed=2))
    upload(app, "A file of questions", triples)
    train(choose(app, seed=3, tab="compare"))
    assert [series["name"] for series in chart(app, "score against")["series"]] == [
        "Run 2",
        "Run 3",
    ]
    assert [row["Triples right"] for row in listing(app, "final figures")] == ["50.0%"] * 3
    assert "Scored only at the end: Run 1." in said(app)


def test_a_step_that_moves_nothing_is_not_said_to_lower_the_score(open_page):
    app = train(open_page("word2vec", tab="step", preset="diverge", full_speed="true"))
    assert "training stops and nothing moves" in said(app)
    assert "outweigh the pull" not in said(app)


def test_each_held_out_curve_names_its_run(open_page):
    app = train(open_page("word2vec", tab="compare", sample="toy", held_out="true", epochs=2))
    names = [series["name"] for series in chart(app, "loss against")["series"]]
    assert names == ["Run 1", "Run 1, held out"]
    assert "Dashed lines are held-out losses" in said(app)
