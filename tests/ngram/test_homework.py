"""Why is my answer different, and check my code."""

import math
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from lmcore import LabError, ngram
from lmcore.ngram import NgramSettings, check, why_different, why_different_perplexity
from lmcore.ngram.homework.answers import Answer
from tests.corpora import corpus

# 11 words of 5 kinds, in 4 sentences, so V = 7. "we" comes 3 times, and "tea" 4.
TEXT = corpus("we like tea / we like hot tea / tea / we brew tea")


def diagnosed(answer, smoother="add_one", word="like", after="we"):
    return why_different(answer, TEXT, smoother, word, after)


@pytest.mark.parametrize("answer", ["3/10", "6 / 20", "0.3", ".300", "30%", "0,3", Fraction(3, 10)])
def test_the_right_answer_agrees(answer):
    assert diagnosed(answer).agrees


@pytest.mark.parametrize(
    ("answer", "cause", "working"),
    [
        ("3/11", "<s> is counted as a word", r"\frac{2 + 1}{3 + 1 \cdot 8}"),
        ("0.273", "<s> is counted as a word", r"\cdot 8}"),
        (3 / 11, "<s> is counted as a word", r"\cdot 8}"),
        ("1/3", "there is no </s>", r"\cdot 6}"),
        ("3/18", "number of tokens", r"\cdot 15}"),
        ("3/14", "length in words", r"\cdot 11}"),
        ("2/3", "not smoothed", r"\frac{2}{3}"),
        ("3/22", "number of tokens", r"\cdot 19}"),  # with <s> among them
    ],
)
def test_a_convention_or_slip_is_found_with_its_working(answer, cause, working):
    diagnosis = diagnosed(answer)
    assert diagnosis.verdict == "explained"
    assert cause in diagnosis.causes[0].description
    assert working in diagnosis.causes[0].latex[0]


@pytest.mark.parametrize("smoother", ["mle", "stupid_backoff"])
def test_the_wrong_divisor(smoother):
    (cause,) = diagnosed("1/4", smoother, "tea", "like").causes
    assert "c(w)" in cause.slip


def test_every_simplest_cause_is_given():
    no_end, no_unknown, slip = diagnosed("1/3").causes
    assert "c(w)" in slip.description
    assert (no_end.settings.end_marker, no_unknown.settings.unknown_word) == (False, False)


def test_raw_counts_in_the_lower_order():
    raw = 0.25 / 15 + 0.75 * 6 / 15 / 7  # "hot" comes once in 15 tokens, of 6 kinds.
    (cause,) = diagnosed(0.75 * 2 / 3 * raw, "kneser_ney", "hot").causes
    assert "raw counts" in cause.slip


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("0.27", "too short"),  # 3/11 rounds to it, but so would much else.
        ("0.301", "rounding"),
        ("0.2727", "explained"),
        ("0.2729", "unexplained"),
        ("0.136", "too short"),  # Two reasons at once need four digits.
        ("5/17", "unexplained"),
        ("1", "unexplained"),
    ],
)
def test_no_cause_is_claimed_that_rounding_could_match(answer, verdict):
    diagnosis = diagnosed(answer)
    assert (diagnosis.verdict, bool(diagnosis.causes)) == (verdict, verdict == "explained")


def test_a_convention_too_close_to_tell_apart_is_not_blamed(tales):
    theirs = ngram.fit(tales[0], "add_one", NgramSettings(count_start=True))
    value = theirs.probability("king", "the")
    verdicts = [
        why_different(f"{value:.{digits}g}", tales[0], "add_one", "king", "the").verdict
        for digits in (3, 7)
    ]
    assert verdicts[0] in ("agrees", "rounding")
    assert verdicts[1] == "explained"


PRODUCT = 4 / 11 * 3 / 10 * 2 / 9 * 5 / 11  # of "we like tea </s>"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (PRODUCT ** (-1 / 3), "scored, but is not counted"),
        (PRODUCT ** (-1 / 5), "<s> is counted in N"),
        ((PRODUCT * 11 / 5) ** (-1 / 3), "is not scored"),
        (2 ** (-math.log(PRODUCT) / 4), "base e, but a power of 2"),
        (math.exp(-math.log2(PRODUCT) / 4), "base 2, but a power of e"),
        (2 ** (-math.log10(PRODUCT) / 4), "base 10, but a power of 2"),
        (-math.log2(PRODUCT) / 4, "cross-entropy"),
        ((4 / 10 * 3 / 9 * 2 / 8) ** (-1 / 3), "there is no </s>"),
    ],
)
def test_a_perplexity(value, cause):
    test = corpus("we like tea")
    assert why_different_perplexity(f"{PRODUCT**-0.25:.3f}", TEXT, test, "add_one").agrees
    assert cause in repr(why_different_perplexity(f"{value:.4f}", TEXT, test, "add_one"))


def test_an_infinite_perplexity():
    assert why_different_perplexity("inf", TEXT, corpus("tea we"), "mle").agrees
    assert not why_different_perplexity("12.34", TEXT, corpus("tea we"), "mle").agrees


@pytest.mark.parametrize("typed", ["", "half", "1/0", "nan", "1,725", "1/2/3", "1e999"])
def test_what_is_no_number_is_refused(typed):
    with pytest.raises(LabError):
        Answer.read(typed)


PAIRS = Counter(pair for words in TEXT.sentences() for pair in pairwise(["<s>", *words, "</s>"]))
TOTALS = Counter(history for history, _ in PAIRS.elements())


def add_one_with(size):
    return lambda word, history: (PAIRS[history[-1], word] + 1) / (TOTALS[history[-1]] + size)


def test_right_code_passes():
    report = check(add_one_with(7), TEXT, "add_one")
    assert (report.passed, report.rows, report.bad_rows, report.zeros) == (True, 7, {}, [])


def test_code_that_follows_another_convention_is_reconciled():
    report = check(add_one_with(8), TEXT, "add_one")
    difference = report.difference
    assert (difference.word, difference.history, difference.yours) == ("tea", ("tea",), 1 / 12)
    assert report.bad_rows["tea",] == pytest.approx(11 / 12)
    assert report.reconciled.model.settings == NgramSettings(count_start=True)
    assert "(0 + 1) / (4 + 1 × 7)" in repr(report)


def test_zeros_errors_and_code_that_nothing_explains():
    def unsmoothed(word, history):
        return PAIRS[history[-1], word] / TOTALS[history[-1]]

    assert check(unsmoothed, TEXT, "mle").passed
    assert len(check(unsmoothed, TEXT, "katz").zeros) == 6 * 7 - len(PAIRS)
    report = check(lambda word, history: {}[word], TEXT)
    assert (report.difference.error, report.reconciled) == ("KeyError('tea')", None)
    assert "No convention" in repr(report)


def test_histories_are_padded_unless_told_otherwise():
    model = ngram.fit(TEXT, "katz", NgramSettings(order=3))
    for padded, lengths in {True: {2}, False: {1, 2}}.items():
        asked = set()

        def probability(word, history, asked=asked):
            asked.add(len(history))
            return model.probability(word, history)

        assert check(probability, TEXT, "katz", model.settings, padded).passed
        assert asked == lengths


class Uniform(ngram.LanguageModel):
    def distribution(self, history):
        return [1 / self.lexicon.size] * self.lexicon.size


def test_no_search_is_claimed_for_a_model_without_a_formula():
    assert diagnosed("1/7", Uniform).agrees
    assert {diagnosed(answer, Uniform).verdict for answer in ("1/8", "0.4")} == {"untried"}
    assert why_different_perplexity("8.000", TEXT, "we like tea", Uniform).verdict == "untried"
    assert "cross-entropy" in repr(why_different_perplexity("2.807", TEXT, "we like tea", Uniform))
    *_, last = check(lambda word, history: 1 / 8, TEXT, Uniform).findings
    assert "no other way of counting was tried" in last
