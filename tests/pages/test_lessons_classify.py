from lmcore import ngram
from lmcore.text import load_sample
from pages.teaching import course


def test_bigrams_hear_the_not_that_unigrams_miss():
    link = course.lessons()["classify"].link
    train, _ = ngram.split_classes(ngram.classes_of(load_sample(link["sample"])))
    unigrams, bigrams = (
        ngram.fit_classifier(train, link["smoothers"], ngram.NgramSettings(order=order))
        for order in (int(link["order"]), 2)
    )
    by_words, by_pairs = unigrams.classify(link["document"]), bigrams.classify(link["document"])
    assert (by_words.label, by_pairs.label) == ("positive", "negative")
    assert {("was",), ("good",)} <= {clue.ngram for clue in by_words.clues() if clue.bits > 0}
    assert by_pairs.clues()[0].ngram == ("not", "good")
    assert not any("not good" in " ".join(words) for words in train["positive"].sentences())
    assert [model.classify("not bad").label for model in (unigrams, bigrams)] == [
        "negative",
        "positive",
    ]
