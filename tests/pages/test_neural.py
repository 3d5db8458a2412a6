import json
import shlex
import threading
import time

import pytest
from click.testing import CliRunner

from lmcore import LabError
from lmcore.cli import main
from pages.server import memory
from tests.pages.smoothing import bars, figure, tables, words
from tests.pages.word2vec import press

TABS = ["train", "bits", "similar", "mixture", "significance", "forward", "sentence", "generate"]
TABS += ["heatmaps", "export"]
QUICK = {"sample": "french", "full_speed": "true", "epochs": 2}


def race_of(app):
    return app.session_state["neural runs"].current.run


def train(app):
    app.button(key="play").click().run()
    deadline = time.monotonic() + 120
    while app.session_state["neural runs"].phase == "training":
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return go(app)


def go(app, **values):
    for key, value in values.items():
        app.session_state["choices"].put(key, str(value))
    app.run()
    assert not app.exception
    return app


def charts(app):
    return [json.loads(chart.proto.spec) for chart in app.get("echarts_chart")]


def test_the_smoothers_lines_and_the_map_show_before_any_click(open_page):
    app = open_page("neural")
    chart, word_map = charts(app)
    line = race_of(app).rivals.scores["modified_kneser_ney"].perplexity
    levels = [one["data"][0][1] for one in chart["series"] if one["type"] == "line"]
    assert pytest.approx(line) in levels and '"she"' in json.dumps(word_map)
    assert "Untrained" in words(app) and "Press **Train**" in words(app)


@pytest.mark.parametrize(
    "link",
    [
        {},
        {"order": 1},
        {"sample": "toy", "order": 5},
        {"sample": "toy", "min_count": 4, "test_share": 0},
        {"sample": "chinese", "unit": "characters", "order": 7, "preset": "tiny"},
    ],
    ids=str,
)
def test_every_view_opens_before_and_after_training(open_page, link):
    app = open_page("neural", **QUICK | link)
    for tab in TABS:
        assert not go(app, tab=tab).error
    train(app)
    for tab in TABS:
        errors = [error.value for error in go(app, tab=tab).error]
        assert "Press **Train**" not in words(app)
        assert errors == [] or tab == "significance", tab


def test_a_view_of_the_result_shows_the_race_until_there_is_one(open_page):
    app = open_page("neural", tab="similar", history="le roi", word="dit", **QUICK)
    assert "this view will open" in words(app) and len(charts(app)) == 2
    shown = bars(train(app), "Each model's probability")
    assert float(shown["neural"]) == pytest.approx(
        race_of(app).model.probability("dit", "le roi"), 0.01
    )


def test_the_verdict_is_that_of_the_frame_on_show(open_page):
    app = train(open_page("neural", **QUICK))
    assert f"{race_of(app).comparison.scores['neural'].perplexity:.1f}" in words(app)
    assert "Mixture" in json.dumps(charts(app))
    app.slider(key="timeline").set_value(2).run()
    assert f"The network is at {race_of(app).frames[2].test:.1f}" in words(app)
    assert "ixture" not in words(app) + json.dumps(charts(app))


def test_counting_wins_on_the_toy_and_the_page_says_so(open_page):
    assert "Counting wins" in words(train(open_page("neural", sample="toy", full_speed="true")))


def test_each_lead_has_its_interval(open_page):
    app = train(open_page("neural", tab="significance", full_speed="true"))
    _, *rows = ([cell.text for cell in row] for row in figure(app, "differences").iter("tr"))
    names, verdict, lead, interval = rows[2]
    low, high = map(float, interval.split(" to "))
    network, counting = map(race_of(app).comparison.scores.get, ("neural", "modified_kneser_ney"))
    assert (names, verdict) == ("Neural network over Modified Kneser-Ney", "Clear")
    assert 0 < low < float(lead) < high
    assert float(lead) == pytest.approx(counting.perplexity - network.perplexity, abs=0.1)


def test_overfitting_is_shown(open_page):
    app = train(open_page("neural", sample="french", preset="overfit", full_speed="true"))
    assert "Overfitting since epoch" in words(app) and '"kept"' in json.dumps(charts(app))


def test_the_kept_network_is_known_by_its_own_epoch_in_both_labs(open_page):
    app = train(open_page("neural", sample="french", preset="overfit", full_speed="true"))
    kept = race_of(app).trained.kept_epoch
    assert kept < race_of(app).epochs
    for tab in "forward", "export":
        assert f"kept, from epoch {kept}." in words(go(app, tab=tab))
    assert f"at epoch {kept}." in words(press(app, "Query them"))


def test_at_order_1_no_view_speaks_of_what_a_history_taught(open_page):
    app = train(open_page("neural", order=1, **QUICK))
    for tab in "train", "similar", "export", "forward":
        said = words(go(app, tab=tab))
        assert "reads no history" in said and "predict alike" not in said
    assert app.text_input(key="neural.history").disabled


def test_a_diverged_run_does_not_hide_good_vectors_from_the_other_lab(open_page):
    app = train(open_page("neural", **QUICK))
    assert race_of(train(go(app, sample="tales", preset="diverge"))).diverged
    go(app.switch_page("../../pages/word2vec.py").run(), tab="ask", vectors="neural")
    assert "The neural lab's, from French" in words(app)


def test_a_diverged_run_looks_good_nowhere(open_page):
    app = train(open_page("neural", sample="french", preset="diverge", full_speed="true"))
    for tab in TABS:
        go(app, tab=tab)
        assert "Training diverged" in words(app) or "diverged" in app.error[0].value
        assert not app.get("bidi_component")


def test_the_forward_pass_is_of_the_typed_history(open_page):
    app = go(train(open_page("neural", **QUICK)), tab="forward", history="<b> le")
    best, *_ = figure(app, "likeliest").iter("tr")
    expected = race_of(app).model.probability(best[0].text, "<b> le")
    assert float(best[2].text.split("→")[1]) == pytest.approx(expected, rel=0.01)
    assert list(tables(app, "first numbers")["layers"])[1:] == ["C(le)", "a", "z"]
    assert "no vector of its own" in words(app)


def test_a_changed_setting_keeps_the_finished_run_until_train_is_pressed(open_page):
    app = train(open_page("neural", tab="heatmaps", **QUICK))
    finished, before = race_of(app), tables(app)
    go(app, order=2, seed=5)
    assert race_of(app) is finished and tables(app) == before and "old settings" in words(app)
    assert race_of(train(app)).model.order == 2 and tables(app) != before


def test_the_code_shown_gives_the_pages_numbers(open_page):
    link = {"sample": "french", "order": 4, "min_count": 2, "test_share": 0.2, "full_speed": "true"}
    app = train(open_page("neural", tab="export", **link))
    expected = {name: score.perplexity for name, score in race_of(app).comparison.scores.items()}
    python, command = (code.value for code in app.code)
    exec(python, names := {})
    assert names["race"].comparison.scores["mixture"].perplexity == expected["mixture"]
    printed = CliRunner().invoke(main, [*shlex.split(command)[1:], "--json"]).stdout
    results = {row["smoother"]: row["perplexity"] for row in json.loads(printed)["results"]}
    assert len(results) == 3 and results == pytest.approx(
        {name: expected[name] for name in results}
    )

    train(go(app, seed=2))
    assert [code.value for code in app.code if code.value.startswith("lmcore")] == []
    assert "NeuralSettings(seed=2)" in app.code[0].value


def test_memory_is_asked_for_by_the_page_which_shows_a_refusal(open_page, monkeypatch):
    app, askers = open_page("neural", **QUICK), []

    def refuse(needs):
        askers.append(threading.current_thread().name)
        raise LabError("There is no room.")

    with monkeypatch.context() as crowded:
        crowded.setattr(memory, "reserved", refuse)
        train(app)
    assert askers and "training worker" not in askers
    assert app.error[0].value == "There is no room." and "Untrained" in words(app)
    assert race_of(train(app)).comparison and not app.error


def test_a_race_that_is_set_aside_can_be_discarded(open_page, monkeypatch):
    monkeypatch.setattr("pages.state.runs.MOST_OWN_RUNS", 1)
    app = train(open_page("neural", **QUICK))
    assert "Discard one" in train(go(app, sample="toy")).error[0].value
    assert race_of(train(press(app, "Discard the run on"))).finished
    press(press(go(app, sample="french"), "Settings"), "Discard the run on")
    assert race_of(go(app, sample="toy")).position == 0


@pytest.mark.parametrize("is_sent", [True, False])
def test_a_lesson_leaves_the_users_vectors_in_the_other_lab(open_page, is_sent):
    def nearest():
        app.switch_page("../../pages/word2vec.py").run()
        go(app, tab="ask", vectors="neural", word="roi")
        assert "French" in app.selectbox(key="word2vec.vectors").options[-3]
        return list(bars(app, "nearest words"))[:3]

    app = train(open_page("neural", tab="export", **QUICK))
    expected = [match.word for match in race_of(app).vectors().neighbours("roi", 3)]
    if is_sent:
        press(app, "Query them").switch_page("../../pages/neural.py").run()
        press(app, "Reset")
    assert nearest() == expected
    lesson = {"sample": "toy", "full_speed": "true"}
    app.session_state["choices"].open_lesson("mixture", "neural", lesson)
    assert race_of(train(app.switch_page("../../pages/neural.py").run())).finished
    assert nearest() == expected
