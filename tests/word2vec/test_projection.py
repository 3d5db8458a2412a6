import numpy as np
import pytest

from lmcore import LabError
from lmcore.word2vec import Vectors
from lmcore.word2vec.analysis import projection

WORDS = [f"w{i}" for i in range(40)]


def four_clusters(seed=0):
    random = np.random.default_rng(seed)
    return np.repeat(random.normal(size=(4, 20)), 10, axis=0) + random.normal(size=(40, 20)) / 3


VECTORS = Vectors(WORDS, four_clusters())


def nearest_shares_a_cluster(points):
    distances = np.linalg.norm(points[:, None] - points, axis=2) + 1e9 * np.eye(len(points))
    return (distances.argmin(axis=1) // 10 == np.arange(40) // 10).all()


def test_pca_agrees_with_scikit_learn():
    from sklearn.decomposition import PCA

    reference, layout = PCA(3), projection.pca(VECTORS, WORDS, 3)
    np.testing.assert_allclose(layout.points, reference.fit_transform(VECTORS.unit), atol=1e-4)
    assert layout.variance == pytest.approx(reference.explained_variance_ratio_, abs=1e-5)


def test_pca_of_fewer_words_or_dimensions_than_axes():
    layout = projection.pca(Vectors(["a", "b"], [[1, 0], [0, 0]]), ["a", "b"], 3)
    assert layout.variance == pytest.approx([1, 0, 0])


def test_tsne_keeps_clusters_together():
    assert nearest_shares_a_cluster(projection.tsne(VECTORS, WORDS).points)


@pytest.mark.parametrize("count", [3, 6])
def test_tsne_maps_a_handful_of_words(count):
    points = projection.tsne(VECTORS, WORDS[:count], perplexity=30).points
    assert points.shape == (count, 2)
    assert np.isfinite(points).all()


def test_a_word_axis_is_the_cosine_with_an_offset():
    vectors = Vectors(["he", "she", "up"], [[-1, 0], [2, 0], [3, 4]])
    assert projection.on_axes(vectors, ["up"], [("he", "She")]).points[0] == pytest.approx([0.6])
    with pytest.raises(LabError, match="different words"):
        projection.on_axes(vectors, ["up"], [("he", "He")])


def test_the_analogy_plane_keeps_the_distances_between_the_given_words():
    points = projection.analogy_plane(VECTORS, VECTORS.analogy("w0", "w10", "w20")).points
    for i, j in [(0, 1), (0, 2), (1, 2)]:
        true = np.linalg.norm(VECTORS.unit[10 * i] - VECTORS.unit[10 * j])
        assert np.linalg.norm(points[i] - points[j]) == pytest.approx(true, abs=1e-5)


def test_clusters_are_found():
    names = list(projection.clusters(VECTORS, WORDS, 4).values())
    assert len(set(names)) == 4
    assert names == [name for name in names[::10] for _ in range(10)]


def test_a_pole_of_several_words_is_their_mean_direction():
    vectors = Vectors(["he", "him", "she", "up"], [[5, 0], [0, 1], [-1, 0], [0, 2]])
    # (-1, 0) less the mean of (1, 0) and (0, 1) is (-1.5, -0.5).
    for pole in (["he", "him"], "he, him"):
        layout = projection.on_axes(vectors, "up", [(pole, "she")])
        assert layout.points[0] == pytest.approx([-0.5 / 2.5**0.5])
        assert layout.axes == ["he, him  ⟷  she"]
