import pytest

from lmcore import ngram
from lmcore.ngram.analysis.occurrences import company, occurrences
from lmcore.text import load_sample


def test_a_short_text_is_given_whole_with_its_pairs_marked():
    found = occurrences(ngram.count(load_sample("toy")), "to", "hong")
    assert (found.count, found.total, len(found.passages)) == (2, 2, 8)
    assert found.passages[0].tokens == ("<s>", "we", "sailed", "to", "hong", "kong", "</s>")
    assert [n for n, is_marked in enumerate(found.passages[0].marked) if is_marked] == [3, 4]


@pytest.mark.parametrize("order", [1, 2, 3, 5])
@pytest.mark.parametrize("convention", ngram.CONVENTIONS.values(), ids=ngram.CONVENTIONS)
def test_the_counts_are_those_of_the_heatmaps(order, convention):
    settings = convention.applied_to(ngram.NgramSettings(order=order))
    counts = ngram.count(load_sample("toy"), settings)
    block = ngram.Block.of(counts)
    for history, pairs, totals in zip(block.row_labels, *block.observed, strict=True):
        found = [occurrences(counts, history, word) for word in block.column_labels]
        assert [(one.count, one.total) for one in found] == list(zip(pairs, totals, strict=True))


def test_a_long_text_gives_a_few_passages_that_each_hold_the_ngram():
    found = occurrences(ngram.count(load_sample("tales")), "he", "was")
    assert found.count > len(found.passages) == 10
    assert all("he was" in " ".join(passage.tokens) for passage in found.passages)


def test_a_words_company_is_its_different_predecessors():
    kong, soup = company(ngram.count(load_sample("toy")), ["Kong", "soup"])
    assert (kong.count, kong.before) == (4, ("hong",))
    assert (soup.count, sorted(soup.before)) == (3, ["cook", "love", "the"])


def test_the_examples_are_a_frequent_word_and_a_rarer_one_with_more_company():
    narrow, wide, *_ = company(ngram.count(load_sample("tales")))
    assert narrow.count > wide.count
    assert len(narrow.before) < len(wide.before)
