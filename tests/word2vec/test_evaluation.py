import numpy as np
import pytest

from lmcore.text import Preparation, corpus_from_text
from lmcore.word2vec import (
    Vectors,
    evaluate,
    load_pretrained,
    parse_questions,
    read_questions,
    small_world_key,
)

FAN = Vectors(list("pqrs"), [[1, 0], [4, 3], [3, 4], [0, 1]])  # cosines with p: 0.8, 0.6, 0


def test_pairs_by_hand():
    score = evaluate(FAN, parse_questions("p q 9\np r 1\np s 5\np zebra 7"))
    assert score.value == pytest.approx(1 - 6 * 2 / (3 * 8))  # two ranks are each out by one
    assert (score.covered, score.total, score.coverage) == (3, 4, 0.75)


def test_triples_by_hand():
    score = evaluate(FAN, parse_questions("p q r\np s r\ns r q\np zebra q"))
    assert score.value == pytest.approx(2 / 3)
    assert score.mistakes() == [(("p", "s", "r"), "r")]
    assert score.sections() == {"": (2, 3, 4)}


@pytest.mark.parametrize("text", ["x y 1", "p q 1", "p q 1\np r 1", "x y z", "x y z v"])
def test_too_little_to_go_on_gives_no_score(text):
    assert evaluate(FAN, parse_questions(text)).value is None


def test_an_analogy_with_no_word_left_to_answer_is_wrong():
    vectors = Vectors(list("pqr"), np.eye(3))
    assert evaluate(vectors, parse_questions("p q r p")).value == 0


def with_gensim(words, matrix):
    theirs = pytest.importorskip("gensim.models").KeyedVectors(matrix.shape[1])
    theirs.add_vectors(words, matrix)
    return Vectors(words, matrix), theirs


def test_pairs_agree_with_gensim(data):
    path = data / "eval" / "men_3000.txt"
    questions = read_questions(path)
    words = sorted({word for row in questions.rows for word in row})[:600]
    ours, theirs = with_gensim(words, np.random.default_rng(0).normal(size=(600, 8)))
    _, (correlation, _), unknown = theirs.evaluate_word_pairs(path, delimiter=" ")
    score = evaluate(ours, questions)
    assert score.value == pytest.approx(correlation, abs=1e-6)
    assert score.coverage == pytest.approx(1 - unknown / 100)


def test_analogies_agree_with_gensim_even_where_words_differ_only_in_case(data):
    path = data / "eval" / "questions-words.txt"
    questions, random = read_questions(path), np.random.default_rng(0)
    planted, offset = {}, random.normal(size=16)
    for a, b, *_ in questions.rows[::7]:
        base = planted.setdefault(a, random.normal(size=16))
        planted.setdefault(b, base + offset + random.normal(size=16))
    planted |= {w.title(): v + random.normal(size=16) / 3 for w, v in list(planted.items())[::9]}
    ours, theirs = with_gensim(list(planted), np.array(list(planted.values())))
    accuracy, sections = theirs.evaluate_word_analogies(path)
    score = evaluate(ours, questions)
    assert 0.05 < accuracy < 0.95
    assert score.value == pytest.approx(accuracy)
    assert {name: counts[:2] for name, counts in score.sections().items()} == {
        part["section"]: (len(part["correct"]), len(part["correct"] + part["incorrect"]))
        for part in sections[:-1]
    }


def test_every_word_of_the_answer_key_has_a_group():
    key = small_world_key()
    assert {word for row in key.analogies.rows for word in row} <= key.groups.keys()


def test_a_word_is_scored_as_written_and_only_then_in_another_case():
    vectors = Vectors(
        ["masse", "maße", "Turkey", "turkey", "hen"], [[1, 0], [0, 1], [1, 0], [0, 1], [0, 1]]
    )
    score = evaluate(
        vectors, parse_questions("maße hen 1\nturkey HEN 1\nTurkey hen 0\nMasse hen 0")
    )
    assert score.outcomes.tolist() == [1, 1, 0, 0]


def test_an_analogy_may_ask_for_another_case_of_a_given_word():
    vectors = Vectors(
        ["leben", "Leben", "essen", "Essen", "x"],
        [[1, 0, 0], [1, 0, 1], [0, 1, 0], [0, 1, 1], [1, 1, 1]],
    )
    assert evaluate(vectors, parse_questions("leben Leben essen Essen")).value == 1


def test_questions_are_prepared_as_the_corpus_was():
    corpus = corpus_from_text("Mice ate. Cats ran.", Preparation(lemmatize="dictionary"))
    vectors = Vectors(corpus.vocabulary.words, np.eye(4), corpus)
    assert evaluate(vectors, parse_questions("mice cats 5")).covered == 1
    assert evaluate(vectors, parse_questions("run ran eat ate")).covered == 0


def test_a_score_is_an_escaped_table_that_owns_up_to_divergence():
    questions = parse_questions(": <b>\np q r\np s r")
    assert "&lt;b&gt;</td><td>50.0%" in evaluate(FAN, questions)._repr_html_()
    diverged = evaluate(FAN.with_matrix(FAN.matrix, diverged=True), questions)
    assert "diverged" in repr(diverged)
    assert "diverged" in diverged._repr_html_()


def test_googles_vectors_on_men(data, monkeypatch):
    monkeypatch.setattr("nltk.data.path", [str(data / "nltk_data")])
    vectors = load_pretrained()
    assert (len(vectors), vectors.dim) == (43_981, 300)
    assert evaluate(vectors, read_questions(data / "eval" / "men_3000.txt")).value > 0.76
    assert vectors.query("king - man + woman")[0].word == "queen"
    assert vectors.query("king - man + woman", allow_inputs=True)[0].word == "king"
    assert vectors.words[0] == "the"
