import math
from itertools import chain

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from lmcore import LabError, ngram
from lmcore.ngram.classification.classes import unlabelled_note
from lmcore.plots.ngram.classification import (
    ShadedDocument,
    accuracy_bars,
    clue_bars,
    confusion_matrix,
)
from lmcore.text import Corpus, Preparation, Upload, corpus_from_text, load_sample, read_corpus

BAYES = ngram.NgramSettings(order=1, end_marker=False, unknown_word=False)
AS_IS = Preparation(pretokenized=True)


@pytest.fixture(scope="module")
def tastes():
    """V = {jam, tea, cake, fish}. Sweet has 5 tokens in 2 sentences, and salty has 3 in 1."""
    texts = {"sweet": "jam jam tea\njam cake", "salty": "fish tea fish"}
    return {name: corpus_from_text(text) for name, text in texts.items()}


@pytest.fixture(scope="module")
def reviews():
    return ngram.classes_of(load_sample("reviews"))


def files(**texts):
    names = {name.replace("__", "/") + ".txt": text for name, text in texts.items()}
    return read_corpus(*(Upload.from_text(name, text) for name, text in names.items()))


def table(rows):
    lines = ["text,label", *(f"{text},{label}" for text, label in rows)]
    return read_corpus(Upload.from_text("t.csv", "\n".join(lines), label_column="label"))


def test_naive_bayes_by_hand(tastes):
    verdict = ngram.fit_classifier(tastes, "add_one", BAYES).classify("Jam, tea, fish and fish!")
    sweet, salty = 4 / 9 * 2 / 9 * (1 / 9) ** 2, 1 / 7 * 2 / 7 * (3 / 7) ** 2  # "and" is skipped
    expected = {"sweet": math.log2(sweet), "salty": math.log2(salty)}
    assert verdict.log2_probability == pytest.approx(expected)
    assert (verdict.label, verdict.margin) == ("salty", pytest.approx(math.log2(salty / sweet)))
    assert verdict.tokens == ["<s>", "jam", "tea", "fish", "and", "fish"]
    fish, jam, _ = verdict.clues()
    assert (fish.ngram, fish.times) == (("fish",), 2)
    assert fish.probabilities == pytest.approx((3 / 7, 1 / 9))
    assert (fish.bits, jam.bits) == pytest.approx((2 * math.log2(27 / 7), math.log2(9 / 28)))


def test_bigrams_by_hand_over_one_vocabulary(tastes):
    verdict = ngram.fit_classifier(tastes, "add_one").classify(
        "jam cake"
    )  # V = 6, with </s> and <unk>
    expected = {
        "sweet": math.log2(3 / 8 * 2 / 9 * 2 / 7),
        "salty": math.log2(1 / 7 * 1 / 6 * 1 / 6),
    }
    assert verdict.log2_probability == pytest.approx(expected)
    assert [c.ngram for c in verdict.clues()] == [("<s>", "jam"), ("cake", "</s>"), ("jam", "cake")]


@pytest.mark.parametrize(
    ("priors", "sweet"),
    [
        ("equal", 0.5),
        ("documents", 2 / 3),
        ("salty=1/4", 0.75),
        ({"sweet": 0.1, "salty": 0.9}, 0.1),
    ],
)
def test_priors_move_the_margin_and_not_the_probabilities(tastes, priors, sweet):
    verdict = ngram.fit_classifier(tastes, "add_one", BAYES, priors).classify("tea")
    assert verdict.log2_probability["sweet"] == pytest.approx(math.log2(2 / 9))
    odds = sweet * 2 / 9 / ((1 - sweet) * 2 / 7)
    assert verdict.label == ("sweet" if odds > 1 else "salty")
    assert verdict.margin == pytest.approx(abs(math.log2(odds)))


@pytest.mark.parametrize(
    ("priors", "cause"),
    [
        ("sour=0.5", "no class 'sour'"),
        ("sweet=0.5,salty=0.6", "sum to 1.1"),
        ("sweet=-1,salty=2", "0 or more"),
        ("sweet=1", "over all 2 classes"),
        ("0.5,0.5", "NAME=P"),
        ("sweet=half", "not a number"),
        ({"sweet": math.nan}, "sum to nan"),
    ],
)
def test_bad_priors_are_refused(tastes, priors, cause):
    with pytest.raises(LabError, match=cause):
        ngram.fit_classifier(tastes, priors=priors)


def test_a_tie_or_a_zero_in_every_class_is_undecided_and_counts_as_wrong(tastes):
    assert ngram.fit_classifier(tastes, "add_one", BAYES).classify("rice").label is None
    unsmoothed = ngram.fit_classifier(tastes, "mle", BAYES)
    assert unsmoothed.classify("jam").summary.startswith("sweet, since every other")
    assert unsmoothed.classify("jam fish").summary.startswith("Undecided: every class")
    test = {"salty": corpus_from_text("jam fish\nfish\njam\nfish tea")}
    compared = ngram.compare_classifiers(tastes, test, BAYES, ["mle"])
    assert compared.confusion("mle").tolist() == [[0, 0, 0], [1, 2, 1]]
    assert compared.accuracy("mle") == 0.5
    assert compared.next_in_each_cell("mle", after=1) == {(1, 0): 2, (1, 1): 3, (1, 2): 0}
    assert compared.notes == ["No test document is of the class sweet."]
    assert "undecided" in confusion_matrix(compared, "mle", 0).html()


@pytest.mark.parametrize("order", [1, 3])
def test_every_way_of_scoring_a_document_agrees(reviews, order):
    train, test = ngram.split_classes(reviews)
    settings = ngram.NgramSettings(order=order)
    compared = ngram.compare_classifiers(train, test, settings, ["kneser_ney"])
    classifier = compared.classifiers["kneser_ney"]
    verdicts = list(chain.from_iterable(map(classifier.classify_each, test.values())))
    assert len(verdicts) == len(compared.truth) == 16
    for number, verdict in enumerate(verdicts):
        document = compared.document(number)
        alone = [ngram.score(m, document).log2_probability for m in classifier.models.values()]
        assert list(verdict.log2_probability.values()) == pytest.approx(alone)
        assert compared.log2_probabilities["kneser_ney"][number] == pytest.approx(alone)
        assert sum(clue.bits for clue in verdict.clues(1000)) == pytest.approx(verdict.margin)


def test_written_markers_do_not_shift_the_documents(tastes):
    classifier = ngram.fit_classifier(tastes, "add_one", BAYES)
    text = corpus_from_text("<s> jam </s>\n</s>\n<s> fish <unk> </s>", AS_IS)
    verdicts = classifier.classify_each(text, np.arange(3))
    assert [verdict.label for verdict in verdicts] == ["sweet", None, "salty"]
    assert (verdicts[1].clues(), verdicts[2].tokens) == ([], ["<s>", "fish", "<unk>"])


def test_classes_are_labels_or_else_folders_or_else_files():
    labelled = table([("we ran far", "b"), ("it rained all day", ""), ("you sat down", "a")])
    assert {name: c.sentence(0) for name, c in ngram.classes_of(labelled).items()} == {
        "a": ["you", "sat", "down"],
        "b": ["we", "ran", "far"],
    }
    assert unlabelled_note(labelled) == ["Documents with no class are left out (1 of them)."]
    assert list(ngram.classes_of(files(x__p__1="a", x__p__2="b", x__n__1="c"))) == ["n", "p"]
    assert list(ngram.classes_of(files(x__readme="a", x__p__2="b", x__n__1="c"))) == ["n", "p"]
    assert list(ngram.classes_of(files(x__poe="a", x__eliot="b"))) == ["eliot", "poe"]
    assert list(ngram.classes_of(files(x__p__1="a", y__p__1="b"))) == ["x/p", "y/p"]


def test_documents_are_held_out_whole_and_from_every_class():
    rows = [(f"First w{n}. Second w{n}.", "ab"[n < 10]) for n in range(40)] + [("Only one.", "c")]
    train, test = ngram.split_classes(ngram.classes_of(table(rows)), ngram.SplitSettings(0.2))
    assert {name: len(text.documents) for name, text in test.items()} == {"a": 6, "b": 2}
    assert list(train) == ["a", "b", "c"]
    assert set(train["a"].vocabulary.words) & set(test["a"].vocabulary.words) == {"first", "second"}


def test_a_book_for_each_class_is_tested_sentence_by_sentence():
    classes = ngram.classes_of(files(cats="Cats purr. " * 20, dogs="Dogs bark. " * 30))
    compared = ngram.compare_classifiers(*ngram.split_classes(classes))
    assert (compared.unit, compared.baseline) == ("sentences", 0.6)
    assert compared.confusion("katz").tolist() == [[2, 0, 0], [0, 3, 0]]
    on_itself = ngram.compare_classifiers(*ngram.split_classes(classes, ngram.SplitSettings(0)))
    assert "training text itself" in on_itself.notes[0]


def test_documents_of_one_word_get_a_hint():
    names = {"f": corpus_from_text("Ada\nEva\nIda"), "m": corpus_from_text("Bob\nRob\nTom")}
    assert "characters" in ngram.compare_classifiers(*ngram.split_classes(names)).notes[0]


def test_by_default_the_class_with_more_text_has_no_advantage():
    classes = {name: load_sample(name) for name in ("small_world", "tales")}
    train, test = ngram.split_classes(classes)
    labels = [v.label for v in ngram.fit_classifier(train).classify_each(test["tales"])]
    assert labels.count("tales") > 0.95 * len(labels)


def test_refusals(tastes):
    letters = corpus_from_text("jam", Preparation(unit="characters"))
    many = {str(number): tastes["sweet"] for number in range(101)}
    for attempt, cause in [
        (lambda: ngram.fit_classifier({"sweet": tastes["sweet"]}), "at least two classes"),
        (lambda: ngram.fit_classifier(tastes | {"x": letters}), "differ in unit"),
        (lambda: ngram.fit_classifier(many), "101 classes"),
        (lambda: ngram.fit_classifier(tastes, ngram.fit(letters, "add_one")), "model of its own"),
        (lambda: ngram.fit_classifier(tastes).classify("?"), "no word in that"),
        (lambda: ngram.classes_of(Corpus.from_sentences([["a"]])), "no classes"),
        (lambda: ngram.compare_classifiers(tastes, {"sour": letters}), "class 'sour'"),
        (lambda: ngram.split_classes({"a": letters, "b": letters}), "only one document"),
    ]:
        with pytest.raises(LabError, match=cause):
            attempt()


def test_users_text_stays_text_in_tables_and_figures():
    texts = {"<b>x</b>": "<i>a b\n<i>a c", "$y$": "b c\nc c"}
    classes = {name: corpus_from_text(text, AS_IS) for name, text in texts.items()}
    compared = ngram.compare_classifiers(classes, classes)
    classifier = compared.classifiers["add_one"]
    verdict = classifier.classify("<i>a b")
    figures = ShadedDocument(verdict), clue_bars(verdict), confusion_matrix(compared, "add_one")
    for shown in (compared, classifier, verdict, *figures):
        html = shown._repr_html_()
        assert "&lt;b&gt;x" in html
        assert "<b>x" not in html
        assert "<i>a" not in html
    assert "100.0%" in accuracy_bars(compared).html()


def bags_of_words(classes):
    for label, corpus in classes.items():
        bags = [[] for _ in range(len(corpus.documents))]
        for document, sentence in zip(
            corpus.documents.of_sentence, corpus.sentences(), strict=True
        ):
            bags[document] += sentence
        yield from ((bag, label) for bag in bags)


def answers_beside_scikit_learns(train, test, priors):
    compared = ngram.compare_classifiers(train, test, BAYES, ["add_one"], priors)
    bags, labels = zip(*bags_of_words(train), strict=True)
    counter = CountVectorizer(analyzer=list)
    peer = MultinomialNB(fit_prior=priors == "documents").fit(counter.fit_transform(bags), labels)
    counts = counter.transform(bag for bag, _ in bags_of_words(test))
    theirs = counts @ peer.feature_log_prob_.T / math.log(2)
    np.testing.assert_allclose(compared.log2_probabilities["add_one"], theirs)
    assert [compared.classes[n] for n in compared.answers["add_one"]] == list(peer.predict(counts))
    return compared


def test_the_sample_gets_scikit_learns_labels(reviews):
    train, test = ngram.split_classes(reviews, ngram.SplitSettings(0.4))
    train["negative"] = train["negative"].select(np.arange(25))  # so that the priors matter
    answers_beside_scikit_learns(train, test, "documents")


def test_the_movie_reviews_get_scikit_learns_labels(data, monkeypatch):
    monkeypatch.setattr("nltk.data.path", [str(data / "nltk_data")])
    train, test = {}, {}
    for name, corpus in ngram.classes_of(load_sample("movie_reviews", AS_IS)).items():
        is_test = corpus.documents.of_sentence >= 900  # cv900 to cv999
        train[name], test[name] = (corpus.select(np.flatnonzero(x)) for x in (~is_test, is_test))
    (row,) = answers_beside_scikit_learns(train, test, "equal").results()
    assert (row["right"], row["total"]) == (168, 200)
