import numpy as np
import pytest

from lmcore.simd.compiler import compiled
from lmcore.simd.products import add_product, multiply


@compiled
def product(left, right, out, adding):
    if adding:
        add_product(left, right, out)
    else:
        multiply(left, right, out)


def whole_numbers(random, rows, columns, transposed=False):
    """Their sums are exact in float32, so the product must be equal and not only close."""
    matrix = random.integers(-8, 9, (rows, columns)).astype(np.float32)
    return np.asfortranarray(matrix) if transposed else matrix


@pytest.mark.parametrize("transposed", ["neither", "left", "right"])
@pytest.mark.parametrize("shape", [(2, 2, 16), (6, 128, 64), (7, 129, 80), (41, 300, 176)])
def test_a_product_is_numpys(shape, transposed):
    (rows, depth, columns), random = shape, np.random.default_rng(0)
    left = whole_numbers(random, rows, depth, transposed == "left")
    right = whole_numbers(random, depth, columns, transposed == "right")
    out = np.full((rows + 1, columns + 16), np.nan, np.float32)

    product(left, right, out, False)
    assert np.array_equal(out[:rows, :columns], left @ right)
    product(left, right, out, True)
    assert np.array_equal(out[:rows, :columns], 2 * (left @ right))
    assert np.isnan(out[rows:]).all() and np.isnan(out[:, columns:]).all()
