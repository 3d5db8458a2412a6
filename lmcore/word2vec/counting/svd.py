"""The largest singular values of a sparse table, A ≈ U S Vᵀ, and its rows' directions, U.

The columns of V are the leading eigenvectors of AᵀA. They are sought in a small space, which is
grown by multiplying random vectors by AᵀA again and again: the block Krylov method of Musco and
Musco (2015). For a small table that space holds everything, and the answer is exact.

SciPy's `svds` multiplies one vector at a time, which takes twice as long on a million words.
"""

import numpy as np
from scipy.sparse import csr_array

from lmcore.arrays import Floats
from lmcore.progress import Progress, silent
from lmcore.word2vec.vectors import unit_rows

ROUNDS = 5  # Each adds a block of vectors to the space. Five find the values to about 1%.
SPARE = 12  # A block has this many vectors more than are wanted.
_TRACE = 1e-5
_NOTHING = 1e-5  # A singular value this small, against the largest, is only rounding.


def truncated_svd(table: csr_array, dim: int, progress: Progress = silent) -> tuple[Floats, Floats]:
    """U's first `dim` columns and their singular values; fewer if the table's rank is lower."""
    wide = table.shape[1] > table.shape[0]
    tall = table.T if wide else table
    directions = _leading_directions(tall, dim, progress)
    images = tall @ directions
    values = np.sqrt(np.einsum("ij,ij->j", images, images, dtype=np.float64))
    kept = np.argsort(-values, kind="stable")[: np.count_nonzero(values > _NOTHING * values.max())]
    left = directions[:, kept] if wide else images[:, kept] / values[kept].astype(np.float32)
    left[np.diff(table.indptr) == 0] = 0  # Rounding must not give an empty row a direction.
    # A direction and its opposite are equally good: choose so that the largest number is positive.
    return left * np.sign(left[np.abs(left).argmax(axis=0), range(len(kept))]), values[kept]


def space_size(side: int, dim: int) -> int:
    """How many vectors the search keeps, for a table whose shorter side is `side`."""
    return min(side, ROUNDS * (dim + SPARE))


def _leading_directions(a: csr_array, dim: int, progress: Progress) -> Floats:
    side, width = a.shape[1], dim + SPARE
    if side <= 2 * ROUNDS * width:
        exact = a.astype(np.float64)
        dense = exact.toarray() if 4 * a.nnz > a.shape[0] * side else exact
        return _leading_eigenvectors(csr_array(dense.T @ dense).toarray(), dim)

    space = np.empty((side, ROUNDS * width), np.float32, order="F")
    within = np.zeros((ROUNDS * width, ROUNDS * width))  # AᵀA, as it acts within the space
    random = np.random.default_rng(0)
    block = a.T @ (a @ random.standard_normal((side, width), np.float32))
    for start in range(0, ROUNDS * width, width):
        progress("Finding singular vectors", start / (ROUNDS * width))
        new = slice(start, start + width)
        space[:, new] = block = _new_directions(block, space[:, :start], random)
        block = a.T @ (a @ block)
        within[: new.stop, new] = space[:, : new.stop].T @ block
    return space @ _leading_eigenvectors(within, dim)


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
