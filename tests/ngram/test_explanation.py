import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from lmcore.ngram import SMOOTHERS, NgramSettings, compare, count, explain, fit
from lmcore.term import named, plain
from lmcore.text import load_sample
from tests.corpora import any_settings, corpus, tiny_corpora

AS_PYTHON = [
    (r"\{\\times\}10\^\{(-?\d+)\}", r"e\1"),
    (r"\\left|\\right|\\ ", ""),
    (r"\\cdot", "*"),
    (r"\\(max|min)", r"\1"),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1) / (\2))"),
    (r"\^\{([^{}]*)\}", r" ** (\1)"),
]


def evaluate(latex):
    """Do the sum as a student would: from the printed numbers alone."""
    for pattern, replacement in AS_PYTHON * 4:
        latex = re.sub(pattern, replacement, latex)
    return eval(latex)


def check(model, word, after):
    explanation = explain(model, word, after)
    assert explanation.probability == pytest.approx(model.probability(word, after), rel=1e-12)
    for step, below in zip(explanation.steps, [*explanation.steps[1:], None], strict=True):
        assert evaluate(step.term.numbers) == pytest.approx(step.probability, rel=2e-3)
        for definition in step.definitions:
            shown = evaluate(definition.number)
            if parts := definition.parts:
                assert sum(part.value for part in parts) == pytest.approx(shown, 1e-4, 1e-9)
                for part in parts:
                    assert evaluate(part.numbers) == pytest.approx(part.value, rel=2e-3, abs=1e-4)
            if definition.working:
                working = definition.working.split(" = ")[-1]
                assert evaluate(working) == pytest.approx(shown, rel=2e-3, abs=1e-4)
            if definition.symbol.endswith(r"(w \mid h')"):
                lower = below.probability if below else 1 / model.counts.lexicon.size
                assert shown == pytest.approx(lower, rel=1e-4)


words = st.sampled_from(["a", "b", "c", "d", "new", "</s>"])


@given(tiny_corpora(), any_settings, words, st.lists(words, max_size=5))
def test_the_printed_sums_give_the_models_probability(train, settings, word, after):
    counts = count(train, settings)
    assume(counts.lexicon.number([word])[0] < counts.lexicon.size)
    for kind in SMOOTHERS.values():
        check(kind(counts, settings), word, after)


def test_the_printed_sums_on_real_text(tales):
    comparison = compare(*tales, NgramSettings(order=3), SMOOTHERS)
    for sentence in map(tales[1].sentence, range(6)):
        for place, word in enumerate(sentence):
            for model in comparison.models.values():
                check(model, word, sentence[:place])


def test_add_one_reads_as_in_a_textbook():
    (step,) = explain(fit(load_sample("toy"), "add_one"), "kong", ["hong"]).steps
    assert step.latex == [
        r"P(w \mid h) = \frac{c(hw) + k}{c(h) + k \cdot V}",
        r"= \frac{4 + 1}{4 + 1 \cdot 16} = 0.25",
    ]


def test_interpolation_names_each_order():
    model = fit(corpus("a b"), "interpolation", NgramSettings(weights="1/2,1/2"))
    assert plain(" ".join(explain(model, "b", "a").steps[0].latex)) == (
        "P(w | h) = λ_1 × c(w) / N + λ_2 × c(h_1 w) / c(h_1) = 0.5 × 1 / 3 + 0.5 × 1 / 1 = 0.66667"
    )


def test_negative_numbers_are_bracketed():
    x = named("x", -2, "a number")
    assert plain((1 - x + 3 * x + x**2).numbers) == "1 - (-2) + 3 × (-2) + (-2)^2"


def test_katz_backs_off_only_for_an_unseen_word():
    model = fit(load_sample("toy"), "katz", NgramSettings(order=3))

    def histories(word):
        return [step.history for step in explain(model, word, ["we", "love"]).steps]

    assert histories("hong") == [("we", "love")]
    assert histories("soup") == [("we", "love"), ("love",)]
    assert histories("rice") == [("we", "love"), ("love",), ()]


def lines_of(symbol, explanation):
    definitions = (d for step in explanation.steps for d in step.definitions if d.symbol == symbol)
    return {part.label: part.value for part in next(definitions).parts}


def test_sums_open_into_their_lines():
    text = corpus(" / ".join(f"a {word}" for word in "bcdefghijk" + "lmno" * 2 + "pq" * 3))
    katz = fit(text, "katz", NgramSettings(end_marker=False, katz_k=2))
    assert lines_of("F(h)", explain(katz, "a", "a")) == pytest.approx(
        {"count 1: b, c, d, e, f, g and 4 more": 10 / 2 / 24, "count 2: l, m, n, o": 5 / 24}
    )
    kneser_ney = fit(corpus("a x / a x / b x"), "kneser_ney")
    assert lines_of(r"\tilde{c}(hw)", explain(kneser_ney, "x", "x")) == {"after a, b": 2}


def test_a_step_says_when_its_history_is_new():
    text = corpus("a b")
    for name in SMOOTHERS:
        steps = (explain(fit(text, name), "b", after).steps[0] for after in ("a", "new"))
        assert ["never saw" in step.remark for step in steps] == [False, True]
