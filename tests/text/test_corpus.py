import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmcore.text import SAMPLES, Corpus, Upload, corpus_from_text, read_corpus, statistics

SENTENCES = st.lists(
    st.lists(st.sampled_from(["a", "b", "é", "<s>", "中"]), min_size=1), min_size=2
)


@given(SENTENCES)
def test_words_are_numbered_by_count_then_spelling(sentences):
    corpus = Corpus.from_sentences(sentences)
    counts = Counter(word for sentence in sentences for word in sentence)
    assert corpus.vocabulary.words == sorted(counts, key=lambda word: (-counts[word], word))
    assert corpus.vocabulary.counts.tolist() == sorted(counts.values(), reverse=True)
    assert list(corpus.sentences()) == sentences


@given(SENTENCES, st.integers(0, 9))
def test_a_split_deals_out_every_sentence_once(sentences, seed):
    train, test = Corpus.from_sentences(sentences).split(0.3, seed)
    assert sorted([*train.sentences(), *test.sentences()]) == sorted(sentences)


def test_the_digest_tells_apart_tables_that_differ_only_in_their_labels():
    tables = (f"text,label\nWe ran far,{a}\nYou sat down,{b}" for a, b in ("xy", "yx"))
    first, second = (
        read_corpus(Upload.from_text("t.csv", t, label_column="label")) for t in tables
    )
    assert list(first.sentences()) == list(second.sentences())
    assert first.digest != second.digest


def test_growth_and_words_seen_once():
    corpus = corpus_from_text("a b a\nc a d")
    growth = statistics.growth(corpus)
    assert growth.tokens.tolist() == [0, 1, 2, 3, 4, 5, 6]
    assert growth.types.tolist() == [0, 1, 2, 2, 3, 3, 4]
    assert growth.new_in_second_half == 2  # c and d
    assert statistics.seen_once(corpus) == 3


def test_counts_that_obey_zipfs_law_have_a_slope_of_minus_one():
    zipf = statistics.zipf(Corpus.from_sentences([[f"w{r}"] * (60 // r) for r in range(1, 7)]))
    np.testing.assert_array_equal(zipf.counts, [60, 30, 20, 15, 12, 10])
    assert zipf.slope == pytest.approx(-1)


@pytest.mark.parametrize("pretokenized", [True, False])
def test_reading_plain_text_imports_nothing_heavy(pretokenized):
    script = (
        "import sys; from lmcore.text import *;"
        f"read_corpus(sys.argv[1], preparation=Preparation(pretokenized={pretokenized}))"
        ".split(0.1, 1); print(*{'nltk', 'simplemma', 'pypdf'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, SAMPLES["tales"].paths[0]]
    assert subprocess.check_output(command, text=True).split() == []
