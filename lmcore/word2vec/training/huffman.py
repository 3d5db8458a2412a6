"""The tree of hierarchical softmax. Words are its leaves, and frequent words lie near the root.

Each node has a context vector, which answers one question: is the word down my heavier branch?
A word's probability is the product of the answers along its path, so all the words' sum to 1.
"""

from collections import deque

import numpy as np

from lmcore.arrays import Ints
from lmcore.simd import GROUP
from lmcore.word2vec.training.windows import Contexts


def huffman_paths(counts: Ints, ties: Ints | None = None) -> Contexts:
    """Each word's nodes from the root down, with a sign of 1 where it takes the heavier branch.

    Words with equal counts are joined in the order of `ties`. The nodes are numbered by weight, so
    the root is 0.

    >>> paths = huffman_paths(np.array([4, 2, 1]))
    >>> paths.sizes.tolist(), paths.ids[2, :2].tolist(), paths.signs[1, :2].tolist()
    ([1, 2, 2], [0, 1], [-1, 1])
    """
    words = np.arange(len(counts))
    heaviest_first = np.lexsort((words if ties is None else ties, -counts))
    parents, signs = _join_the_lightest(counts.tolist(), heaviest_first.tolist())
    climbing: Ints = words
    at: Ints = words + len(counts) - 1
    depths, levels = np.zeros_like(words), []
    while len(climbing):
        depths[climbing] += 1
        levels.append((climbing, at))
        below_root = parents[at] > 0
        climbing, at = climbing[below_root], parents[at][below_root]

    paths = Contexts.empty(len(counts), len(levels))
    paths.sizes[:] = depths
    # Padding names different nodes, since writes to one row would have to wait for each other.
    paths.ids[:] = np.arange(paths.ids.shape[1]) % min(GROUP, len(counts))
    for height, (climbing, at) in enumerate(levels, start=1):
        cells = climbing, depths[climbing] - height
        paths.ids[cells], paths.signs[cells] = parents[at], signs[at]
    return paths


def _join_the_lightest(counts: list[int], heaviest_first: list[int]) -> tuple[Ints, Ints]:
    """Huffman's method. Returns the parent and the sign of each node, and then of each word."""
    nodes = len(counts) - 1
    weights = [0] * nodes + counts
    parents, signs = [0] * len(weights), [0] * len(weights)
    # Both queues stay in order of weight, so the lightest of all is at the end of one of them.
    words, joined = deque(nodes + word for word in heaviest_first), deque[int]()
    for node in reversed(range(nodes)):
        for sign in -1, 1:
            word_is_lighter = words and (not joined or weights[words[-1]] < weights[joined[-1]])
            child = (words if word_is_lighter else joined).pop()
            parents[child], signs[child] = node, sign
            weights[node] += weights[child]
        joined.appendleft(node)
    return np.array(parents), np.array(signs)
