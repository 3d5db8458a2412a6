import numpy as np
import pytest

from lmcore import LabError
from lmcore.text import Preparation, corpus_from_text
from lmcore.word2vec import Trainer, TrainingSettings, Vectors, align
from lmcore.word2vec.analysis.bias import lean

COMPASS = Vectors(
    ["east", "north", "west", "ene", "nil"], [[2, 0], [0, 1], [-1, 0], [4, 3], [0, 0]]
)
TEXT = "The queen met the king. The queen didn't sing. The king didn't. A heron left."


@pytest.fixture(scope="module")
def royal():
    return Trainer(corpus_from_text(TEXT), TrainingSettings(min_count=2)).vectors()


def test_neighbours_are_ranked_by_cosine_and_leave_out_the_word():
    words, cosines = zip(*COMPASS.neighbours("east"), strict=True)
    assert words == ("ene", "north", "nil", "west")
    assert cosines == pytest.approx([4 / 5, 0, 0, -1])


def test_a_zero_vector_gives_cosines_of_zero_not_nan():
    assert [match.cosine for match in COMPASS.neighbours("nil")] == [0, 0, 0, 0]
    assert COMPASS.analogy("nil", "nil", "nil").answers[0].cosine == 0


def test_vectors_too_long_to_square_still_have_cosines():
    assert Vectors(["a", "b"], [[3e30, 4e30], [1, 0]]).similarity("a", "b") == pytest.approx(0.6)


def test_an_analogy_never_answers_with_its_own_words():
    vectors = Vectors(list("abcde"), [[1, 0], [1, 0.01], [0, 1], [1, 1], [-1, -1]])
    analogy = vectors.analogy("a", "b", "c", expected="e")
    assert [match.word for match in analogy.answers] == ["d", "e"]
    assert (analogy.nearest_input.word, analogy.expected_rank) == ("c", 2)
    with pytest.raises(LabError, match="in the question"):
        vectors.analogy("a", "b", "c", expected="b")


def test_the_odd_one_out_needs_three_different_words():
    assert COMPASS.odd_one_out(["east", "west", "ene"])[0].word == "west"
    with pytest.raises(LabError, match="three different"):
        COMPASS.odd_one_out(["east", "west", "East"])


@pytest.mark.parametrize(
    ("typed", "word"), [("Queen", "queen"), (" QUEEN! ", "queen"), ("didn’t", "didn't")]
)
def test_typed_words_are_prepared_as_the_corpus_was(royal, typed, word):
    assert royal.spelling(typed) == word


def test_a_typed_word_is_lemmatised_if_the_corpus_was():
    corpus = corpus_from_text("The mice were running.", Preparation(lemmatize="dictionary"))
    assert Trainer(corpus).vectors().spelling("mice") == "mouse"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("quean", "does not occur.*Did you mean “queen”"),
        ("Heron", "occurs only once.*min count of 1"),
        ("the king", "is 2 words"),
        ("?!", "not a word"),
        ("", "Type a word"),
    ],
)
def test_a_missing_word_is_explained(royal, typed, message):
    with pytest.raises(LabError, match=message):
        royal.neighbours(typed)


def test_queries_agree_with_gensim():
    models = pytest.importorskip("gensim.models")
    words = [f"w{i}" for i in range(200)]
    ours = Vectors(words, np.random.default_rng(0).normal(size=(200, 12)))
    theirs = models.KeyedVectors(12)
    theirs.add_vectors(words, ours.matrix)
    for found, expected in [
        (ours.neighbours("w7"), theirs.most_similar("w7")),
        (ours.analogy("w1", "w2", "w3").answers, theirs.most_similar(["w2", "w3"], ["w1"], topn=5)),
    ]:
        assert list(dict(found)) == list(dict(expected))
        assert dict(found) == pytest.approx(dict(expected), abs=1e-6)
    assert ours.odd_one_out(words[:6])[0].word == theirs.doesnt_match(words[:6])


def test_a_sum_of_words_by_hand():
    # east + north - west is (2, 1) once each has length 1, and ene is (0.8, 0.6).
    assert COMPASS.query("east + north - west")[0] == ("ene", pytest.approx(2.2 / 5**0.5))
    allowed = COMPASS.query("east + east + north + east + east", allow_inputs=True)
    assert allowed[0] == ("east", pytest.approx(4 / 17**0.5))
    assert COMPASS.query("-east")[0] == ("west", 1)


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("a-b+c", "a + c − b"),
        (" A − b  c", "a + c − b"),
        ("a -well-known + c++", "a + c++ − well-known"),
        ("well-known - -a", "well-known + a"),
    ],
)
def test_signs_and_words_that_hold_them_are_told_apart(typed, title):
    vectors = Vectors(["a", "b", "c", "well-known", "c++", "-"], np.eye(6))
    assert vectors.query(typed).title == f"Nearest to {title}"


def test_preparing_a_word_does_not_lose_its_sign(royal):
    assert royal.query("Queen -KING!").title == "Nearest to queen − king"


@pytest.mark.parametrize(
    ("typed", "message"),
    [(" ", "Type a word"), ("east -", "ends with a sign"), ("east - East", "cancel out")],
)
def test_a_sum_that_asks_nothing_is_refused(typed, message):
    with pytest.raises(LabError, match=message):
        COMPASS.query(typed)


def test_an_analogy_may_be_allowed_its_own_words():
    vectors = Vectors(list("abcde"), [[1, 0], [1, 0.01], [0, 1], [1, 1], [-1, -1]])
    analogy = vectors.analogy("a", "b", "c", expected="d", allow_inputs=True)
    assert (analogy.answers[0].word, analogy.expected_rank, analogy.nearest_input) == ("c", 2, None)


def test_a_word_is_looked_up_as_written_before_any_other_case():
    vectors = Vectors(["APPLE", "Apple", "apple", "PARIS", "Paris", "masse"], np.eye(6))
    assert vectors.find("Apple, apple aPPle paris Maße") == (["Apple", "apple", "Paris"], ["Maße"])


def test_a_cosine_opens_into_its_formula():
    working = COMPASS.cosine_working("east", "ene")
    assert working.lines[1] == r"= \frac{8}{2 \cdot 5} = 0.8"
    assert COMPASS.cosine_working("east", "nil").value == 0


def test_answers_are_lists_that_a_notebook_shows_as_escaped_tables():
    vectors = Vectors(["<s>", "a", "b", "c"], [[1, 0], [1, 0], [0, 1], [0, 1]])
    assert repr(vectors.neighbours("a", 1)) == "[Match(word='<s>', cosine=1.0)]"
    for answer in (vectors.neighbours("a"), vectors.analogy("b", "c", "a")):
        assert "&lt;s&gt;</td><td>1.000" in answer._repr_html_()


@pytest.mark.parametrize("diverged", [True, False])
def test_diverged_vectors_say_so_wherever_they_are_shown(diverged):
    vectors = COMPASS.with_matrix(COMPASS.matrix, diverged)
    assert ("diverged" in repr(vectors)) == diverged
    for answer in (
        vectors.neighbours("east"),
        vectors.odd_one_out("east ene west"),
        vectors.analogy("east", "north", "west"),
        lean(vectors, "ene north", "east", "west"),
        align(COMPASS, vectors),
        align(vectors, COMPASS),
    ):
        for shown in (str(answer), repr(answer), answer._repr_html_()):
            assert ("diverged" in shown) == diverged
