"""Results display as tables and formulas, and a user's words stay text."""

import pytest

from lmcore import display, ngram
from tests.corpora import corpus

TEXT = corpus("<b> $x$ / <b> <b>")


@pytest.fixture
def results():
    comparison = ngram.compare(TEXT, TEXT, smoothers={"<b>": "good_turing"})
    block, model = ngram.Block.of(comparison.counts), comparison.models["<b>"]
    return [
        comparison,
        block,
        block.table(model),
        ngram.explain(model, "$x$", "<b>"),
        ngram.score_sentence(comparison, "<b> $x$"),
        ngram.check(lambda word, history: 0, TEXT),
    ]


def test_each_result_is_a_table_with_its_words_escaped(results):
    for result in results:
        html = result._repr_html_()
        assert "<table>" in html
        assert "&lt;b&gt;" in html
        assert "<b><" not in html.replace("<b><span", "")
        assert " at 0x" not in repr(result)


def test_the_tables_hold_the_numbers(results):
    comparison, block, *_ = results
    assert f"<td>{comparison.scores['<b>'].perplexity:.2f}</td>" in comparison._repr_html_()
    assert repr(block).splitlines()[1].split() == ["<s>", "2", "0", "0"]


def test_only_formulas_reach_mathjax():
    assert display.text("$5") == '<span class="tex2jax_ignore mathjax_ignore">$5</span>'
    assert display.text(display.Formula("a < b")) == r"\(a &lt; b\)"
    html = ngram.why_different("2/3", TEXT, "add_one", "$x$", "<b>")._repr_html_()
    assert r"\(\displaystyle P(w \mid h) = \frac" in html
