import heapq

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmcore.word2vec.training.huffman import huffman_paths

COUNTS = st.lists(st.integers(1, 10**6) | st.integers(1, 3), min_size=2, max_size=60).map(
    lambda counts: np.array(sorted(counts, reverse=True))
)


def test_a_tree_worked_by_hand():
    # 5 + 9 = 14, 12 + 13 = 25, 14 + 16 = 30, 25 + 30 = 55, 45 + 55 = 100
    counts = np.array([45, 16, 13, 12, 9, 5])
    paths = huffman_paths(counts)
    codes = ["".join(" 10"[sign] for sign in row).strip() for row in paths.signs]
    assert codes == ["0", "111", "101", "100", "1101", "1100"]
    assert paths.ids[5, :4].tolist() == [0, 1, 2, 4]


def test_words_of_one_count_are_paired_in_the_order_given():
    last_nodes = huffman_paths(np.ones(4, int), ties=np.array([0, 9, 1, 8])).ids[:, 1].tolist()
    assert last_nodes == [1, 2, 1, 2]


@given(COUNTS)
def test_no_tree_has_shorter_paths(counts):
    heap, least = sorted(counts.tolist()), 0
    while len(heap) > 1:
        joined = heapq.heappop(heap) + heapq.heappop(heap)
        heapq.heappush(heap, joined)
        least += joined
    assert huffman_paths(counts).sizes @ counts == least


@given(COUNTS)
def test_any_scores_give_the_words_probabilities_that_sum_to_one(counts):
    paths, scores = huffman_paths(counts), np.random.default_rng(0).normal(size=len(counts) - 1)
    total = sum(
        (1 / (1 + np.exp(-signs[:size] * scores[ids[:size]]))).prod()
        for size, ids, signs in zip(*paths, strict=True)
    )
    assert total == pytest.approx(1)
