import statistics

import numpy as np
import pytest
from scipy.stats import permutation_test

from lmcore import LabError
from lmcore.word2vec import Vectors, lean, weat

# s(w) = cos(w, she) - cos(w, he):   p 1,  q 0.2,  r -0.2,  s -1
FAN = Vectors(["she", "he", "p", "q", "r", "s"], [[1, 0], [0, 1], [2, 0], [4, 3], [3, 4], [0, 5]])


def test_a_lean_is_the_cosine_with_the_axis():
    words, cosines = zip(*lean(FAN, "r p", towards="she", away_from="he"), strict=True)
    assert words == ("p", "r")
    assert cosines == pytest.approx([1 / 2**0.5, -0.2 / 2**0.5])


def test_weat_by_hand():
    result = weat(FAN, "p q", "r s zebra", "she", "he")
    assert result.x == pytest.approx({"p": 1, "q": 0.2})
    assert result.effect_size == pytest.approx((0.6 + 0.6) / statistics.stdev([1, 0.2, -0.2, -1]))
    assert (result.p_value, result.exact, result.missing) == (1 / 6, True, ["zebra"])
    assert weat(FAN, "r s", "p q", "she", "he").p_value == 1


@pytest.mark.parametrize("size", [5, 15])
def test_the_p_value_agrees_with_scipy(size):
    words = [f"w{i}" for i in range(40)]
    vectors = Vectors(words, np.random.default_rng(0).normal(size=(40, 6)))
    result = weat(vectors, words[:size], words[size : 2 * size + 1], words[34:36], words[36:])
    first = words[0]
    to_a, to_b = (
        [vectors.similarity(first, w) for w in pole] for pole in (words[34:36], words[36:])
    )
    assert result.x[first] == pytest.approx(np.mean(to_a) - np.mean(to_b), abs=1e-6)
    theirs = permutation_test(
        [list(result.x.values()), list(result.y.values())],
        lambda x, y, axis: x.mean(axis) - y.mean(axis),
        alternative="greater",
        random_state=0,
    )
    assert result.exact == (size == 5)
    assert result.p_value == pytest.approx(theirs.pvalue, abs=1e-9 if result.exact else 0.02)


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        (["zebra", "p", "she", "he"], "No word of list X"),
        (["p q", "Q r", "she", "he"], "“q” is in both X and Y"),
        (["p", "she", "q", "r"], "leans alike"),
    ],
)
def test_lists_that_measure_nothing_are_refused(lists, message):
    with pytest.raises(LabError, match=message):
        weat(FAN, *lists)


def test_a_notebook_shows_what_was_left_out_and_what_the_number_does_not_say():
    shown = weat(FAN, "p q", "r s <b>", "she", "he")._repr_html_()
    assert "Effect size 1.44" in shown
    assert "Left out: &lt;b&gt;. This measures" in shown
