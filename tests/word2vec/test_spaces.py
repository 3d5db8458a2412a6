import numpy as np
import pytest

from lmcore import LabError
from lmcore.word2vec import Vectors, align

RANDOM = np.random.default_rng(0)
WORDS = [f"w{i}" for i in range(300)]
FIRST = Vectors(WORDS, RANDOM.normal(size=(300, 8)))
TURNED = 3 * FIRST.matrix @ np.linalg.qr(RANDOM.normal(size=(12, 8)))[0].T  # into 12 dimensions


@pytest.mark.parametrize("order", [1, -1])
def test_a_turned_space_has_not_moved_whatever_its_size_and_order(order):
    second = Vectors(["other", *WORDS[:99:-1]], np.vstack([np.ones(12), TURNED[:99:-1]]))
    spaces = align(*[FIRST, second][::order])
    assert spaces.shared == 200
    assert spaces.moved_most(1)[0].distance < 1e-6
    first_map, second_map = spaces.map("w200", 9)
    assert first_map.words[0] == "w200"
    np.testing.assert_allclose(first_map.points, second_map.points, atol=1e-5)


def test_the_word_that_was_moved_is_found_and_set_beside_the_noise():
    changed = TURNED.copy()
    changed[7] *= -1
    seeds = align(FIRST, Vectors(WORDS[1:], FIRST.matrix[1:]))
    spaces = align(FIRST, Vectors(WORDS, changed))
    most, next_most = spaces.moved_most(2, seeds)
    assert most == ("w7", pytest.approx(2, abs=0.05), pytest.approx(0, abs=1e-6))
    assert next_most.distance < 0.01
    assert "w7</td><td>1.9" in spaces._repr_html_()
    assert spaces.move("w0", seeds).by_seed is None


def test_unrelated_spaces_are_far_apart_unless_the_words_are_too_few_to_tell():
    other = Vectors(WORDS, np.random.default_rng(1).normal(size=(300, 8)))
    assert align(FIRST, other).typical_distance > 0.8
    assert not align(FIRST, other).notes
    assert "too small" in align(FIRST, Vectors(WORDS[:9], other.matrix[:9])).notes[0]


def test_spaces_with_no_words_in_common_are_refused():
    with pytest.raises(LabError, match="fewer than three"):
        align(FIRST, Vectors(["a", "b"], np.eye(2)))
