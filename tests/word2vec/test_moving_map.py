import numpy as np
import pytest

from lmcore.word2vec import Vectors
from lmcore.word2vec.analysis import projection
from lmcore.word2vec.analysis.placing import with_word
from lmcore.word2vec.recording.moving_map import MovingMap
from tests.word2vec.test_projection import WORDS, four_clusters, nearest_shares_a_cluster


def test_the_moving_map_stays_put_when_the_whole_space_is_turned_or_mirrored():
    moving, matrix, random = MovingMap(range(40)), four_clusters(), np.random.default_rng(1)
    for _ in range(40):
        before, _ = moving.place(matrix)
    for _ in range(5):
        after, faithfulness = moving.place(matrix @ np.linalg.qr(random.normal(size=(20, 20)))[0])
        assert np.abs(after - before).max() < 0.1
    assert nearest_shares_a_cluster(after)
    assert faithfulness > 0.9


def test_the_moving_map_puts_other_words_beside_their_like():
    moving = MovingMap([row for row in range(40) if row % 10])
    for _ in range(30):
        points, _ = moving.place(four_clusters())
    assert nearest_shares_a_cluster(points)


@pytest.mark.parametrize("matrix", [np.zeros((5, 3)), np.ones((1, 2)), np.full((4, 2), 3e38)])
def test_the_moving_map_is_finite_for_degenerate_vectors(matrix):
    moving = MovingMap(range(len(matrix)))
    assert all(np.isfinite(moving.place(matrix.astype(np.float32))[0]).all() for _ in range(3))


def test_a_word_joins_a_pca_map_where_scikit_learn_puts_it():
    from sklearn.decomposition import PCA

    vectors = Vectors(WORDS, four_clusters())
    before = projection.pca(vectors, WORDS[1::4])
    after = with_word(before, vectors, "w0")
    peer = PCA(2).fit(vectors.unit[1::4]).transform(vectors.unit[:1])[0]
    assert np.abs(after.points[-1]) == pytest.approx(np.abs(peer), abs=1e-4)
    assert (after.points[:-1] == before.points).all()


def test_a_word_joins_a_tsne_map_among_its_like():
    vectors = Vectors(WORDS, four_clusters())
    layout = with_word(projection.tsne(vectors, WORDS[:-1], 8), vectors, WORDS[-1])
    assert nearest_shares_a_cluster(layout.points)
