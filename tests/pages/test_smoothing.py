import gc
import json
import shlex
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from click.testing import CliRunner

from lmcore import ngram
from lmcore.cli import main
from lmcore.ngram.counts import Counts
from lmcore.text import SAMPLES, Preparation, load_sample
from pages.server import reading
from pages.server.results import results
from pages.smoothing_panels.study import DEFAULTS, Study
from pages.state.texts import TextRequest
from tests.pages.smoothing import bars, figure, open_drawer, plots, table, tables, words

TABS = ["explain", "mass", "evidence", "sentence", "generate", "experiments", "significance"]
TABS += ["export", "scores", "workings", "counts", "continuation", "weights", "answer"]
TOY = {"sample": "toy", "test_share": 0}


def printed(comparison):
    return {name: f"{comparison.scores[name].perplexity:,.1f}" for name in comparison.ranking}


def test_it_opens_on_the_ranking_the_margin_and_the_heatmaps(open_page):
    app = open_page("smoothing")
    comparison = ngram.compare(*ngram.split(load_sample("tales")))
    assert list(bars(app).items()) == list(printed(comparison).items())
    best, second = sorted(score.perplexity for score in comparison.scores.values())[:2]
    assert f"**Kneser-Ney** wins, {1 - best / second:.1%} below Absolute" in words(app)
    assert list(tables(app)) == ["counts", "mle", *ngram.CLASSIC]
    assert not (app.error or app.query_params or plots(app))


def test_the_heatmaps_share_their_words_and_only_unsmoothed_has_zeros(open_page):
    _, *heatmaps = tables(open_page("smoothing", words="King 1984 <s>")).values()
    assert [list(rows) for rows in heatmaps] == [["king", "<unk>", "<s>"]] * 7
    assert [rows["king"]["king"] == "0" for rows in heatmaps] == [True] + [False] * 6


def test_one_heatmap_opens_large_beside_its_own_working(open_page):
    app = open_page("smoothing", **TOY, large="add_one", history="hong", word="kong")
    assert table(app, "Heatmaps")["hong"]["kong"] == "0.25"  # (4 + 1) / (4 + 16)
    assert "**Add-one: 0.25**" in words(app)
    assert "V = 16: 14 words" in words(app)


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(
    "link",
    [
        {"order": 1, "view": "counts", "vary": "size", "min_count": 3, "chart": "counts"},
        {"order": 3, "view": "robbed", "vary": "parameter", "smoothers": ",".join(ngram.SMOOTHERS)},
        {"order": 5, "view": "versus", "history": "</s> zzz", "word": "zzz", "prompt": "zzz"},
        {"end_marker": "false", "count_start": "true", "unknown_word": "false", "step": "divide"},
    ],
)
def test_every_tab_draws_valid_figures(open_page, tab, link):
    app = open_page("smoothing", tab=tab, **link)
    assert not (app.error or app.warning)
    assert not app.get("plotly_chart")  # A browser would take a second to load it.
    for plot in plots(app):
        json.dumps(plot, allow_nan=False)  # raises on a number that can't be drawn


@pytest.mark.parametrize(
    "link",
    [{"sample": sample, "smoothers": "katz"} for sample in SAMPLES]
    + [{"smoothers": name} | TOY for name in ("mle", "stupid_backoff")]
    + [{"smoothers": "mle"}, {"sample": "toy", "unit": "characters", "order": 10}],
    ids=str,
)
def test_no_tab_crashes(open_page, link):
    for tab in TABS:
        app = open_page("smoothing", tab=tab, **link)
        assert not app.warning
        assert app.error or app.markdown


def test_a_setting_that_cannot_work_keeps_the_last_result(open_page):
    app = open_page("smoothing", sample="toy")
    before = bars(app)
    open_drawer(app, "Counting")
    app.number_input(key="smoothing.min_count").set_value(50).run()
    assert "min count of 50" in app.error[0].value
    assert bars(app) == before


def test_a_link_that_cannot_work_still_shows_the_control_to_mend(open_page):
    app = open_page("smoothing", tab="weights", weights="1/2,1/3")
    assert "sum to 1" in app.error[0].value
    assert not app.text_input(key="smoothing.weights").input("1/2,1/2").run().error


def test_controls_go_into_a_link_that_gives_the_same_numbers(open_page):
    app = open_page("smoothing")
    before = bars(app)
    app.segmented_control(key="smoothing.order").set_value(3).run()
    app.select_slider(key="smoothing.add_k").set_value(0.01).run()
    open_drawer(app, "Counting")
    app.number_input(key="smoothing.seed").set_value(7).run()
    link = app.session_state["choices"].address
    assert link == {"order": "3", "seed": "7", "add_k": "0.01"}
    assert bars(open_page("smoothing", **link)) == bars(app) != before


def test_a_slider_moves_its_own_heatmap_and_shows_any_value_of_a_link(open_page):
    app = open_page("smoothing", explained="linear", add_k=0.0123)
    before = tables(app)
    open_drawer(app, "Parameters")
    assert app.select_slider(key="smoothing.add_k in the drawer").value == 0.0123
    app.select_slider(key="smoothing.linear_share in the drawer").set_value(0.9).run()
    assert [name for name, rows in tables(app).items() if rows != before[name]] == ["linear"]
    app.select_slider(key="smoothing.linear_share").set_value("Automatic").run()
    assert tables(app) == before


@pytest.mark.parametrize(
    "bad",
    [
        "order=9",
        "order=two",
        "add_k=nan",
        "tab=gone",
        "smoothers=laplace",
        "explained=laplace",
        "sample=x",
        "seed=",
    ],
)
def test_a_bad_link_falls_back_with_a_note(open_page, bad):
    key, value = bad.split("=")
    app = open_page("smoothing", **{key: value})
    assert [bad in note.value for note in app.warning] == [True]
    assert bars(app) == bars(open_page("smoothing"))


@pytest.mark.parametrize(
    "link",
    [
        {"view": "versus", "baseline": "katz", "explained": "katz", "large": "katz"},
        {"tab": "significance", "first": "katz"},
        {"tab": "significance", "second": "katz"},
        {"tab": "experiments", "vary": "parameter", "swept": "katz"},
        {"tab": "export", "exported": "katz"},
    ],
)
def test_unticking_a_smoother_that_a_control_names_is_no_fault_of_a_link(open_page, link):
    app = open_page("smoothing", **link)
    open_drawer(app, "Smoothers")
    app.pills(key="smoothing.smoothers").unselect("katz").run()
    assert not (app.warning or app.error or app.exception)
    assert "katz" not in [box.value for box in app.selectbox]


def test_spaces_count_in_a_history_of_characters(open_page):
    link = {"unit": "characters", "order": 5, "smoothers": "mle", "test_share": 0}
    app = open_page("smoothing", **link, history="of th", word="e")
    corpus = load_sample("tales", Preparation(unit="characters"))
    lines = ["".join(sentence) for sentence in corpus.sentences()]
    the, th = (sum(line.count(run) for line in lines) for run in ("f␣the", "f␣th"))
    assert rf"\frac{{{the}}}{{{th}}}" in words(app)


def test_generated_characters_are_ordinary_text_that_continues_the_prompt(open_page):
    link = {"unit": "characters", "order": 8, "smoothers": "mle", "longest": 300}
    app = open_page("smoothing", **link, tab="generate", prompt="once upon a")
    assert app.text
    for sample in app.text:
        assert sample.value.startswith("once upon a ")
        assert "␣" not in sample.value


def test_typed_markers_do_not_change_a_sentences_score(open_page):
    plain, marked = (
        table(open_page("smoothing", tab="sentence", sentence=typed), "Each token")
        for typed in ("the king was glad", "<s> the king was glad </s>")
    )
    assert plain == marked
    assert len(plain) == 5 + 2


def test_more_words_only_lengthen_a_seeded_sample(open_page):
    short, long = (open_page("smoothing", tab="generate", longest=n).text for n in (4, 12))
    for first, second in zip(short, long, strict=True):
        assert second.value.startswith(first.value.removesuffix(" …"))


def test_an_infinite_perplexity_is_last_longest_and_never_best(open_page):
    app = open_page("smoothing", smoothers="mle,add_one")
    assert list(bars(app).items())[-1] == ("mle", "∞")
    bits = figure(open_page("smoothing", smoothers="mle,add_one", tab="mass"), "Bits spent")
    lengths = {
        row.get("data-name"): sum(float(part.get("style")[6:-1]) for part in row.iter("i"))
        for row in bits.iter("tr")
    }
    assert lengths["mle"] > lengths["add_one"]
    assert "**nothing wins**" in words(open_page("smoothing", smoothers="mle"))
    assert "Unsmoothed: none" in words(open_page("smoothing", smoothers="mle", tab="experiments"))


def test_stupid_backoff_has_row_sums_and_no_rank(open_page):
    link = {"smoothers": "add_one,stupid_backoff", "large": "stupid_backoff", "words": "hong kong"}
    app = open_page("smoothing", **TOY, **link)
    assert bars(app)["stupid_backoff"] == "no rank"
    # "kong" gets 4/4, and the other 35 of the 39 training tokens get 0.4 of their share.
    assert table(app, "Heatmaps")["hong"]["Row sum"] == f"{1 + 0.4 * 35 / 39:.3g}"


def test_a_convention_sets_its_switches_and_shows_on_the_bar(open_page):
    app = open_page("smoothing", **TOY, history="we", word="love")
    open_drawer(app, "Counting")
    app.segmented_control(key="smoothing.convention").set_value("words_only").run()
    assert [toggle.value for toggle in app.toggle] == [False] * 3
    assert f"**Add-one: {2 / 17:.5g}**" in words(app)
    assert "Counting: Words only" in [button.label for button in app.button]
    app.toggle(key="smoothing.end_marker").set_value(True).run()
    assert app.segmented_control(key="smoothing.convention").value == "srilm"


@pytest.mark.parametrize(("smoother", "symbol"), [("good_turing", r"\Sigma(h)"), ("katz", "U(h)")])
def test_a_sum_opens_into_its_parts(open_page, smoother, symbol):
    app = open_page("smoothing", **TOY, explained=smoother, history="we", word="kong")
    lines = words(app.button(key=f"open {smoother}").click().run()).splitlines()
    place = next(
        n for n, line in enumerate(lines) if line.startswith("- ") and f"style {symbol} " in line
    )
    assert lines[place + 1].startswith("    - ")


def test_ems_steps_lower_the_held_out_perplexity(open_page):
    steps = table(open_page("smoothing", tab="weights"), "each step of EM")
    perplexities = [float(row["Perplexity"]) for row in steps.values()]
    assert list(steps["Start"].values())[:3] == ["0.333"] * 3
    assert perplexities == sorted(perplexities, reverse=True)
    assert perplexities[-1] < perplexities[0]


def test_a_students_answer_is_agreed_with_or_traced_and_its_convention_can_be_adopted(open_page):
    app = open_page("smoothing", **TOY, tab="answer", history="kong", word="is", answer="0.1")
    assert "agrees" in app.success[0].value
    assert (
        "No convention" in app.text_input(key="smoothing.answer").input("5/97").run().info[0].value
    )
    app.text_input(key="smoothing.answer").input("2/15").run()
    assert "Words only" in words(app)
    assert "agrees" in app.button(key="adopt 0").click().run().success[0].value
    assert "not a number" in app.text_input(key="smoothing.answer").input("x").run().error[0].value


def test_the_perplexity_of_a_students_own_sentence_is_checked(open_page):
    link = TOY | {
        "tab": "answer",
        "of": "perplexity",
        "explained": "mle",
        "sentence": "We love soup",
    }
    assert (
        "agrees" in open_page("smoothing", **link, answer=f"{24 ** (1 / 4):.4f}").success[0].value
    )
    app = open_page("smoothing", **link, answer=f"{24 ** (1 / 3):.4f}")
    assert "comes out exactly" in app.info[0].value
    app.text_input(key="smoothing.sentence").input("soup we").run()
    assert "The lab has ∞." in app.info[0].value


def test_the_students_own_text_is_counted_as_the_textbook_counts(open_page):
    link = {"text": "we cook soup\nwe cook rice\nthey love soup", "test_share": 0}
    link |= {"count_start": "true", "unknown_word": "false", "history": "cook", "word": "soup"}
    assert r"\frac{1 + 1}{2 + 1 \cdot 8}" in words(open_page("smoothing", **link))


def test_no_tab_keeps_counts_that_the_server_has_dropped(open_page):
    def alive():
        gc.collect()
        return {id(one) for one in gc.get_objects() if type(one) is Counts and one.order == 4}

    before = alive()
    link = {"sample": "french", "order": 4, "seed": 99, "answer": "1/7"}
    apps = [open_page("smoothing", tab=tab, **link) for tab in TABS]
    assert alive() - before
    while results.drop_oldest():
        pass
    assert not alive() - before
    assert bars(apps[0].run())


def reproduced(app, capsys):
    """The perplexities from running the code under Export, and from running its command."""
    python, command = (block.value for block in app.code)
    exec(python, {})
    lines = map(str.split, capsys.readouterr().out.splitlines())
    report = json.loads(CliRunner().invoke(main, [*shlex.split(command)[1:], "--json"]).stdout)
    return (
        {name: f"{float(number):,.1f}" for name, number in lines},
        {row["smoother"]: f"{row['perplexity']:,.1f}" for row in report["results"]},
    )


@pytest.mark.parametrize(
    "link",
    [
        {},
        {"sample": "french", "order": 3, "seed": 4, "katz_k": 3, "lowercase": "false"},
        {"smoothers": "interpolation", "weights": "1/3,2/3", "min_count": 2, "test_share": 0},
        {"end_marker": "false", "count_start": "true", "unknown_word": "false"},
    ],
)
def test_the_python_and_the_command_reproduce_the_page(open_page, link, capsys):
    python, command = reproduced(open_page("smoothing", tab="export", **link), capsys)
    assert python == command == bars(open_page("smoothing", **link))


def test_a_tie_is_called_a_tie(open_page):
    app = open_page("smoothing", sample="toy", order=1, smoothers="katz,absolute")
    assert "**Katz and Absolute** tie" in words(app)


def test_one_tabs_slow_count_holds_up_no_other_tab(open_page, monkeypatch):
    count, answers = ngram.count, []
    toy = reading.read(TextRequest("toy", Preparation()))
    other = Study(toy, replace(DEFAULTS, settings=ngram.NgramSettings(order=4, min_count=3)))

    def count_after_the_other_tab(*given):
        monkeypatch.setattr(ngram, "count", count)
        answers.append(ThreadPoolExecutor().submit(lambda: other.comparison).result(60))
        return count(*given)

    monkeypatch.setattr(ngram, "count", count_after_the_other_tab)
    open_page("smoothing", sample="toy", order=5, min_count=3)
    assert [answer.counts.order for answer in answers] == [4]


def test_a_characters_working_is_that_of_its_cell_after_an_apostrophe(open_page):
    link = {"unit": "characters", "order": 3, "sentence": "it's", "smoothers": "mle"}
    app = open_page("smoothing", **link, tab="sentence", token=4)
    cell = float(table(app, "Each token")["s | t '"]["Unsmoothed"])
    working = next(one.value for one in app.markdown if "c(hw)" in one.value)
    assert float(working.split()[-1].rstrip("$")) == pytest.approx(cell, rel=0.01)


@pytest.mark.parametrize("tab", ["explain", "workings", "continuation", "weights", "answer"])
def test_a_history_that_is_not_taken_as_typed_is_spelt_out(open_page, tab):
    def said(history):
        return words(open_page("smoothing", **TOY, tab=tab, order=3, history=history))

    assert "At order 3, h is ` <s> we `" in said("we")
    assert "At order 3, h is ` love hong `" in said("we love hong")
    assert "At order 3" not in said("We love")
