import math
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lmcore import LabError
from lmcore.text import Corpus, Preparation, load_sample, read_corpus
from lmcore.word2vec import (
    CountingSettings,
    count_table,
    count_vectors,
    evaluate,
    read_questions,
)
from lmcore.word2vec.counting.product import product
from lmcore.word2vec.counting.svd import BLOCK, truncated_svd

# With a window of 1:   a  b  c   sum
#                    a  0  3  1    4
#                    b  3  0  0    3
#                    c  1  0  0    1
ABC = Corpus.from_sentences(["aba", "ab", "ca"])
# With sentences as columns:  a 10 1 1 0,  b 0 1 0 0,  c 1 1 1 1
FOUR = Corpus.from_sentences(["a" * 10 + "c", "abc", "ac", "c"])


def table_of(corpus, **settings):
    return count_table(corpus, CountingSettings(**settings))


@given(
    st.lists(st.text("abcdefg", min_size=1, max_size=12), max_size=8),
    st.integers(1, 6),
    st.integers(1, 3),
)
def test_window_counts_are_what_a_person_would_count(sentences, window, min_count):
    sentences = [*sentences, "ababab"]
    table = table_of(Corpus.from_sentences(sentences), window=window, min_count=min_count)
    pairs = Counter(
        (word, context)
        for sentence in sentences
        for i, word in enumerate(sentence)
        for j, context in enumerate(sentence)
        if 0 < abs(i - j) <= window
    )
    words = table.index.words
    assert table.counts.toarray().tolist() == [[pairs[w, c] for c in words] for w in words]


def test_ppmi_by_hand():
    plain = table_of(ABC, window=1, context_exponent=1)
    assert plain.cell_working("a", "b").value == pytest.approx(math.log2(3 / 8 / (4 / 8 * 3 / 8)))
    smoothed = table_of(ABC, window=1)
    share_of_c = 1 / (4**0.75 + 3**0.75 + 1)
    assert smoothed.cell_working("a", "c").value == pytest.approx(math.log2(1 / 4 / share_of_c))
    assert smoothed.cell_working("b", "c").value == 0


def test_a_pair_that_meets_less_than_by_chance_weighs_nothing():
    table = table_of(FOUR, contexts="sentences", context_exponent=1)
    assert table.cell_working("c", 0).value == 0  # log₂((1/17) / (4/17 × 11/17)) is negative
    assert table.cell_working("c", 3).value == pytest.approx(math.log2(17 / 4))


def test_tfidf_by_hand():
    part = table_of(FOUR, contexts="sentences", weighting="tfidf").part(["a", "b", "c"])
    a, b = math.log10(4 / 3), math.log10(4 / 1)
    np.testing.assert_allclose(part.weights, [[2 * a, a, a, 0], [0, b, 0, 0], [0, 0, 0, 0]])


@pytest.mark.parametrize("contexts", ["words", "sentences"])
@pytest.mark.parametrize("weighting", ["counts", "tfidf", "ppmi"])
def test_a_cell_a_part_and_the_whole_table_agree(contexts, weighting):
    corpus = Corpus.from_sentences([*FOUR.sentences(), "z"])
    table = table_of(corpus, contexts=contexts, weighting=weighting)
    whole, words = table.weights().toarray(), list(table.index.words)
    cells = [[table.cell_working(w, c).value for c in range(whole.shape[1])] for w in words]
    np.testing.assert_allclose(cells, whole, rtol=1e-6, equal_nan=False)
    np.testing.assert_allclose(table.part(words).weights, whole, rtol=1e-6)


def test_the_working_shows_the_counts():
    working = table_of(ABC, window=1).cell_working("a", "b")
    numbers = {entry.symbol: entry.number for entry in working.definitions}
    assert [numbers[symbol] for symbol in (r"\#(w, c)", r"\#(w)", r"\#(c)", "T")] == list("3438")


def test_the_cosine_of_two_rows_opens_into_its_products():
    working = table_of(FOUR, contexts="sentences").cosine_working("a", "c", weighted=False)
    assert working.value == pytest.approx(12 / (math.sqrt(102) * 2))
    products = {part.label: part.value for part in working.definitions[0].parts}
    assert products == {"sentence 1": 10, "sentence 2": 1, "sentence 3": 1}


def test_files_are_documents(tmp_path):
    for name, text in {"sea.txt": "Ships sail. Ships sink.", "land.txt": "Carts sink."}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    corpus = read_corpus(tmp_path / "sea.txt", tmp_path / "land.txt")
    part = table_of(corpus, contexts="documents").part(["ships", "sink"])
    assert (part.contexts, part.counts.tolist()) == (["sea.txt", "land.txt"], [[2, 0], [1, 1]])


def test_the_columns_shown_are_those_that_tell_the_words_apart():
    part = table_of(load_sample("small_world")).part(["paris", "rome"], 5)
    assert {"french", "cheese", "italian", "pasta"} <= set(part.contexts)


@pytest.mark.parametrize("power", [0, 0.5, 1])
def test_the_vectors_are_those_of_a_dense_svd(power):
    corpus, settings = load_sample("toy"), CountingSettings(dim=4, singular_power=power)
    left, values, _ = np.linalg.svd(count_table(corpus, settings).weights().toarray())
    counted = count_vectors(corpus, settings)
    ours, dense = counted.vectors.matrix, left[:, :4] * values[:4] ** power
    np.testing.assert_allclose(ours @ ours.T, dense @ dense.T, atol=1e-3)
    assert counted.share_kept == pytest.approx((values[:4] ** 2).sum() / (values**2).sum(), 1e-5)


@pytest.mark.parametrize(
    ("weighting", "shape"), [("counts", (1300, 1150)), ("ppmi", (1150, 1300)), ("ppmi", (90, 500))]
)
def test_a_large_table_comes_close_to_a_dense_svd(weighting, shape):
    whole = table_of(load_sample("tales"), weighting=weighting, min_count=1).weights()
    table = whole[: shape[0], : shape[1]]
    left, values = truncated_svd(table, 80)
    dense_left, dense_values, _ = np.linalg.svd(table.toarray().astype(float), full_matrices=False)
    np.testing.assert_allclose(values, dense_values[:80], rtol=0.01)
    np.testing.assert_allclose(np.abs((left * dense_left[:, :80]).sum(axis=0))[:5], 1, atol=1e-3)


def test_the_compiled_product_is_scipys():
    random = np.random.default_rng(0)
    table = csr_array(random.integers(-3, 3, (9, 14)).clip(0).astype(np.float32))
    block = random.normal(size=(14, 2 * BLOCK))
    np.testing.assert_allclose(product(table, block), table @ block, atol=1e-5)


@pytest.mark.parametrize("side", [30, 1150])
@pytest.mark.parametrize("rank", [1, 12])
def test_no_dimensions_are_invented_beyond_the_rank(side, rank):
    random = np.random.default_rng(rank)
    left, right = (np.linalg.qr(random.normal(size=(side, rank)))[0] for _ in range(2))
    planted = np.arange(rank, 0, -1)
    for table in (left * planted @ right.T, np.diag(np.r_[planted, np.zeros(side - rank)])):
        _, values = truncated_svd(csr_array(table.astype(np.float32)), 20)
        np.testing.assert_allclose(values, planted, rtol=1e-3)


def test_the_slider_and_the_setting_give_the_same_vectors():
    corpus = load_sample("tales")
    cut, asked = count_vectors(corpus).with_dim(7), count_vectors(corpus, CountingSettings(dim=7))
    np.testing.assert_array_equal(cut.vectors.matrix, asked.vectors.matrix)
    with pytest.raises(LabError, match="Only 100"):
        cut.with_dim(101)


def test_what_is_missing_from_the_vectors_is_noted():
    counted = count_vectors(FOUR, CountingSettings(contexts="sentences", weighting="tfidf"))
    assert counted.vectors.dim == 2
    assert not counted.vectors["c"].any()
    assert "rank is 2" in counted.notes[0]
    assert "zeros: 1" in counted.notes[1]


@pytest.mark.parametrize(
    ("sentences", "settings", "message"),
    [
        (["a", "b"], {}, "Every weight"),
        (["ab", "ab"], {"contexts": "sentences", "weighting": "tfidf"}, "Every weight"),
        (["aab"], {"min_count": 2}, "Fewer than two words"),
        (["ab"], {"contexts": "documents"}, "only one document"),
    ],
)
def test_a_text_with_nothing_to_count_is_refused(sentences, settings, message):
    with pytest.raises(LabError, match=message):
        count_vectors(Corpus.from_sentences(sentences), CountingSettings(**settings))


def test_the_defaults_on_brown(data):
    brown = read_corpus(data / "brown/train.txt", preparation=Preparation(pretokenized=True))
    score = evaluate(count_vectors(brown).vectors, read_questions(data / "eval/men_3000.txt"))
    assert score.value >= 0.52


def test_a_notebook_shows_the_table_and_the_working():
    table = table_of(Corpus.from_sentences([["<b>", "x", "x"]]), weighting="tfidf")
    assert "&lt;b&gt;</td><td>2</td><td>0</td>" in table.part(["<b>"])._repr_html_()
    assert r"\mathrm{df}(w) = 1" in table.cell_working("<b>", "x")._repr_html_()


def test_after_warming_up_counting_compiles_nothing():
    script = """
from lmcore.text import load_sample
from lmcore.word2vec import count_vectors, warm_up
from lmcore.word2vec.counting import product, windows

loops = windows.count_rows, product._add_product
warm_up()
assert [len(loop.signatures) for loop in loops] == [1, 1]
count_vectors(load_sample("small_world"))
assert [len(loop.signatures) for loop in loops] == [1, 1]
"""
    subprocess.run([sys.executable, "-c", script], check=True)
