import pytest
import simplemma

from lmcore import LabError
from lmcore.text import Preparation, Upload, corpus_from_text, read_corpus, read_uploads

MICE = "I am a student. The mice were running."


def test_dictionary_lemmas(read):
    assert read(MICE, lemmatize="dictionary") == ["i be a student", "the mouse be run"]
    assert read("She didn't stay.", lemmatize="dictionary") == ["she didn't stay"]
    assert read("Les chevaux mangeaient.", lemmatize="dictionary") == ["le cheval manger"]


@pytest.mark.usefixtures("nltk_data")
def test_wordnet_lemmas_heed_the_part_of_speech(read):
    assert read(MICE, lemmatize="wordnet") == ["i be a student", "the mouse be run"]
    text = "We are meeting the boss. The meeting was long."
    assert read(text, lemmatize="wordnet") == ["we be meet the boss", "the meeting be long"]


@pytest.mark.usefixtures("nltk_data")
def test_wordnet_reports_progress():
    tasks = []
    uploads = [Upload.from_text("a", MICE)]
    read_uploads(uploads, Preparation(lemmatize="wordnet"), lambda task, _: tasks.append(task))
    assert tasks


def test_stems(read):
    assert read("Generously running ponies.", lemmatize="stem") == ["generous run poni"]


def test_a_lemma_is_looked_up_once_a_type(read, monkeypatch):
    asked = []
    monkeypatch.setattr(simplemma, "lemmatize", lambda word, _: asked.append(word) or word)
    read("Mice ran. The mice, the mice! " * 50, lemmatize="dictionary", language="en")
    assert sorted(asked) == ["mice", "ran", "the"]


@pytest.mark.parametrize("forms", ["dictionary", "stem", "wordnet"])
def test_a_language_without_the_forms_is_named(read, forms):
    with pytest.raises(LabError, match="not available for Chinese"):
        read("我们在图书馆学习。", lemmatize=forms)


def test_typed_text_is_prepared_as_the_corpus_was():
    corpus = corpus_from_text("Les chevaux mangeaient.", Preparation(lemmatize="dictionary"))
    assert corpus.prepare("Chevaux, L’AN") == ["cheval", *corpus.prepare("l'"), "an"]
    assert corpus.prepare(" ... ") == corpus.prepare("") == []


def test_a_stem_that_is_typed_is_not_stemmed_again():
    corpus = corpus_from_text("They agreed.", Preparation(lemmatize="stem"))
    assert corpus.prepare("agreed") == corpus.prepare("agre") == ["agre"]


def test_a_test_text_takes_the_training_texts_language():
    train = corpus_from_text("Les chevaux mangeaient.", Preparation(lemmatize="dictionary"))
    assert corpus_from_text("pains", train.preparation).sentence(0) == ["pain"]
    assert corpus_from_text("sent", train.preparation).sentence(0) == ["sentir"]


def test_contractions_and_addresses_keep_their_form(read):
    text = "It's gone, and they're singing at www.example.org/songs to the wives."
    expected = "it's go and they're sing at www.example.org/songs to the wife"
    assert read(text, lemmatize="dictionary", language="en") == [expected]
    assert read("Mail sales@example.shoes", lemmatize="stem") == ["mail sales@example.shoes"]


@pytest.mark.usefixtures("nltk_data")
def test_the_lemmas_of_the_commonest_words_are_wordnets(data):
    from nltk.corpus import wordnet

    brown = read_corpus(data / "brown/train.txt", preparation=Preparation(pretokenized=True))
    words = [word for word in brown.vocabulary.words[:5000] if word.isalpha()]
    preparation = Preparation(pretokenized=True, lemmatize="dictionary", language="en")
    lemmas = corpus_from_text(" ".join(words), preparation).sentence(0)
    disputed = {
        word
        for word, lemma in zip(words, lemmas, strict=True)
        if (allowed := {form for part in "nvar" for form in wordnet._morphy(word, part)})
        and lemma.lower() not in {word, *allowed}
    }
    # WordNet has no pronouns or articles, only their look-alikes: us is the plural of u.
    assert disputed <= {"an", "em", "isn", "me", "us"}
