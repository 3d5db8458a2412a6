"""The largest singular values of a sparse table, A ≈ U S Vᵀ, and its rows' directions, U.

The columns of V are the leading eigenvectors of AᵀA. They are sought in a small space, which is
grown by multiplying random vectors by AᵀA again and again: the block Krylov method of Musco and
Musco (2015). For a small table, AᵀA itself is small, and is decomposed exactly.

SciPy's `svds` multiplies one vector at a time, which is too slow for a page to wait for.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from lmcore.arrays import Floats
from lmcore.progress import Progress, silent
from lmcore.word2vec.vectors import unit_rows

ROUNDS = 5  # Each adds a block of vectors to the space. Five find the values to about 1%.
WANTED, BLOCK = 100, 112  # A block has this many vectors for each hundred that are wanted.
_TRACE = 1e-5  # of noise, against a direction of length 1
_NOTHING = 1e-5  # A singular value this small, against the largest, is only rounding.


def truncated_svd(table: csr_array, dim: int, progress: Progress = silent) -> tuple[Floats, Floats]:
    """U's first `dim` columns and their singular values; fewer if the table's rank is lower."""
    from lmcore.word2vec.counting.product import product  # numba is slow to import

    wide = table.shape[1] > table.shape[0]
    tall, width = table.T.tocsr() if wide else table, block_width(dim)
    if tall.shape[1] <= 2 * ROUNDS * width:
        directions = _exact_directions(tall, width)
    else:
        across = table if wide else table.T.tocsr()
        directions = _krylov_directions(
            lambda block: product(across, product(tall, block)), tall.shape[1], width, progress
        )

    images = product(tall, directions)
    values = np.sqrt(np.einsum("ij,ij->j", images, images, dtype=np.float64))
    rank = np.count_nonzero(values > _NOTHING * values.max())
    kept = np.argsort(-values, kind="stable")[: min(dim, rank)]
    left = directions[:, kept] if wide else images[:, kept] / values[kept].astype(np.float32)
    left[np.diff(table.indptr) == 0] = 0  # Rounding must not give an empty row a direction.
    # A direction and its opposite are equally good: choose so that the largest number is positive.
    left[:, left.max(axis=0) < -left.min(axis=0)] *= -1
    return left, values[kept]


def block_width(dim: int) -> int:
    return math.ceil(dim / WANTED) * BLOCK


def _exact_directions(a: csr_array, count: int) -> Floats:
    a = a.astype(np.float64)
    is_full = 4 * a.nnz > math.prod(a.shape)
    gram = (dense := a.toarray()).T @ dense if is_full else (a.T @ a).toarray()
    return np.pad(_leading_eigenvectors(gram, count), [(0, 0), (0, max(count - len(gram), 0))])


def _krylov_directions(
    times_gram: Callable[[Floats], Floats], side: int, width: int, progress: Progress
) -> Floats:
    random = np.random.default_rng(0)
    space = np.empty((side, ROUNDS * width), np.float32)
    within = np.zeros((ROUNDS * width, ROUNDS * width))  # AᵀA, as it acts within the space
    block = times_gram(random.random((side, width), np.float32) - 0.5)
    for start in range(0, ROUNDS * width, width):
        progress("Finding singular vectors", start / (ROUNDS * width))
        new = slice(start, start + width)
        space[:, new] = block = _new_directions(block, space[:, :start], random)
        block = times_gram(block)
        within[: new.stop, new] = space[:, : new.stop].T @ block
    return space @ _leading_eigenvectors(within, width)


def _new_directions(block: Floats, space: Floats, random: np.random.Generator) -> Floats:
    """Orthonormal columns for what the block adds to the space."""
    # If the table's rank is low, the block may add nothing. A trace of noise always adds something.
    noise = random.random(block.shape, np.float32) - 0.5
    block = unit_rows(block.T).T.astype(np.float32, copy=False) + _TRACE / len(block) ** 0.5 * noise
    for _ in range(2):  # Once leaves too much of the space behind, in float32.
        block = _orthonormal(block - space @ (space.T @ block))
    return block


def _orthonormal(block: Floats) -> Floats:
    """As QR would give, but in two large products, which are quick on a busy machine too."""
    exact = block.astype(np.float64)
    squares, axes = np.linalg.eigh(exact.T @ exact)
    return block @ (axes / np.sqrt(squares.clip(1e-14 * squares[-1]))).astype(np.float32)


def _leading_eigenvectors(upper_triangle: Floats, count: int) -> Floats:
    return np.linalg.eigh(upper_triangle, "U")[1][:, ::-1][:, :count].astype(np.float32)
