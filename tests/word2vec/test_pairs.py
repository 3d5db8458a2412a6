from lmcore.text import Corpus
from lmcore.word2vec.analysis import pairs


def test_the_example_sentence_is_not_the_title_page(monkeypatch):
    title, story = "millennium fulcrum edition number three", "she ran to the door"
    corpus = Corpus.from_sentences([title.split(), story.split(), story.split()])
    monkeypatch.setattr(pairs, "COMMON_WORDS", 5)
    assert pairs.short_sentence(corpus, 12) == story.split()
    monkeypatch.setattr(pairs, "COMMON_WORDS", 1)
    assert pairs.short_sentence(corpus, 12) == title.split()


def test_without_a_short_sentence_the_example_is_the_start_of_the_text():
    corpus = Corpus.from_sentences([list("abcdefghijk"), list("ab")])
    assert pairs.short_sentence(corpus, 3) == list("abc")
