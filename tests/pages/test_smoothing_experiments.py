import pytest

from tests.pages.smoothing import bars, open_drawer, plots, words


def test_a_smoother_is_never_compared_with_itself(open_page):
    app = open_page("smoothing", tab="significance", first="absolute", second="absolute")
    first, second = (app.selectbox(key=f"smoothing.{key}") for key in ("first", "second"))
    assert (first.value, second.value) == ("absolute", "kneser_ney")
    assert "Absolute" not in second.options


def test_too_short_a_test_text_gets_advice_that_can_be_followed(open_page):
    assert (
        "longer corpus" in open_page("smoothing", sample="toy", tab="significance").error[0].value
    )
    app = open_page("smoothing", sample="chinese", tab="significance", test_share=0.01)
    assert "Open Counting" in app.error[0].value
    open_drawer(app, "Counting")
    assert not app.number_input(key="smoothing.test_share").set_value(0.5).run().error


def test_a_sweep_does_not_call_a_value_best_when_automatic_is_better(open_page):
    link = {"tab": "experiments", "vary": "parameter", "swept": "linear"}
    assert "beats **Automatic**" in words(open_page("smoothing", **link))


def test_tuning_sets_the_parameters_and_lowers_perplexity(open_page):
    app = open_page("smoothing", tab="experiments", vary="parameter")
    next(button for button in app.button if button.label == "Tune all").click().run()
    tuned = app.session_state["choices"].address | {"tab": "explain"}
    assert float(tuned["add_k"]) < 0.1
    assert float(bars(open_page("smoothing", **tuned))["add_one"]) < 600


def test_one_training_sentence_gives_one_point_and_says_why(open_page):
    app = open_page("smoothing", text="we cook", test_share=0, tab="experiments", vary="size")
    (chart,) = plots(app)
    assert chart["xAxis"]["axisLabel"]["customValues"] == [2]
    assert "can't be made any smaller" in words(app)


@pytest.mark.parametrize("tab", ["experiments", "significance", "evidence", "mass", "weights"])
def test_a_panel_that_cites_the_test_text_says_when_that_is_the_training_text(open_page, tab):
    note = "scored on the training text itself"
    assert note in words(open_page("smoothing", tab=tab, test_share=0))
    assert note not in words(open_page("smoothing", tab=tab))


def test_a_smoother_with_no_interval_is_named(open_page):
    app = open_page("smoothing", tab="significance", smoothers="mle,katz,absolute")
    assert "no finite perplexity: Unsmoothed." in words(app)


def test_rounding_error_is_no_difference_and_a_small_one_is_not_printed_as_zero(open_page):
    link = {"tab": "significance", "order": 1}
    assert "score the same" in words(
        open_page("smoothing", **link, smoothers="katz,jelinek_mercer")
    )
    app = open_page("smoothing", **link, smoothers="add_one,witten_bell")
    assert "difference is \N{MINUS SIGN}0.00" in words(app)
    assert "0.00 " not in words(app)


def test_a_winner_is_doubted_when_much_of_the_test_text_is_unknown(open_page):
    assert "of the test tokens are unknown" in words(open_page("smoothing", min_count=100))
    assert "of the test tokens are unknown" not in words(open_page("smoothing"))


def test_draws_that_all_differ_by_the_same_amount_are_drawn(open_page):
    link = {"text": "We cook. " * 30, "test_share": 0, "smoothers": "kneser_ney,add_one"}
    assert len(plots(open_page("smoothing", **link, tab="significance"))) == 2
