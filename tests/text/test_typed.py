from itertools import islice

import pytest

from lmcore import LabError
from lmcore.text import Corpus, Preparation, corpus_from_text, load_sample
from lmcore.text.tokens.typed import Tokenizer

WORDS = Tokenizer(Preparation(language="en"))
CHARACTERS = Tokenizer(Preparation(language="en", unit="characters"))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("of th", "of␣th"),
        ("Once upon  a ", "once␣upon␣a␣"),
        (" th", "␣th"),
        ("of␣th", "of␣th"),
        ("yes, - no. ", "yes␣no␣"),
        (" ", "␣"),
        ("", ""),
    ],
)
def test_spaces_count_when_tokens_are_characters(typed, expected):
    assert CHARACTERS.tokens(typed) == list(expected)


def test_typed_markers_are_markers():
    assert WORDS.tokens("<s>The <UNK>, ran </s>") == ["<s>", "the", "<unk>", "ran", "</s>"]
    assert CHARACTERS.tokens("<s> a <unk>b </s>") == ["<s>", "a", "␣", "<unk>", "b", "</s>"]
    assert CHARACTERS.token("</s>") == "</s>"


@pytest.mark.parametrize(
    "options", [{}, {"unit": "characters"}, {"pretokenized": True}, {"lemmatize": "stem"}]
)
def test_a_sentence_is_the_same_with_its_markers_and_without(options):
    corpus = corpus_from_text("the kings were glad", Preparation(**options))
    for typed in ["the kings were glad </s>", "<s> the kings were glad </s>"]:
        assert corpus.prepare_sentences(typed) == [corpus.sentence(0)]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("<s> we row </s>\n<s> they swim </s>", {}, ["we row", "they swim"]),
        ("<S>We row</S><s>they <UNK></s>", {"lowercase": False}, ["We row", "they <unk>"]),
        ("<s> Stop! Now . </s>", {"punctuation": True}, ["stop ! now ."]),
        ("we row </s> they swim. Go", {}, ["we row", "they swim", "go"]),
        ("<s> a <unk> </s>", {"unit": "characters"}, ["a ␣ <unk>"]),
        ("The <unk>, rowing.", {"lemmatize": "stem"}, ["the <unk> row"]),
        ("if a < s > b", {}, ["if a s b"]),
    ],
)
def test_markers_in_a_file(read, text, options, expected):
    assert read(text, **options) == expected


def test_a_word_is_taken_as_written_first_and_then_as_prepared():
    corpus = corpus_from_text("They agreed. I agree.", Preparation(lemmatize="stem"))
    assert corpus.prepare("They agre agreed") == ["they", "agre", "agre"]
    assert corpus.prepare_sentences("They agre.") == [["they", "agre"]]
    assert corpus.tokenizer.tokens(["I", "Agreed"]) == ["i", "agre"]


def test_the_chinese_samples_words_read_back_as_themselves():
    corpus = load_sample("chinese")
    for words in islice(corpus.sentences(), 60):
        assert corpus.prepare_sentences(" ".join(words)) == [corpus.prepare(" ".join(words))]
        assert corpus.prepare(" ".join(words)) == words


def test_ready_made_tokens_are_left_alone():
    corpus = Corpus.from_sentences([["New York", "A."]])
    assert corpus.tokenizer.tokens(["New York", "A. b,"]) == ["New York", "A.", "b,"]


def test_one_token_is_asked_for():
    assert CHARACTERS.token(" ") == "␣"
    assert CHARACTERS.token("E ") == "e"
    with pytest.raises(LabError, match="exactly one word: 'to be' makes 2"):
        WORDS.token("to be")


def test_any_run_of_a_texts_characters_can_be_typed():
    text = "Don't pay 1,250.50 for a well-known jack-o'-lantern, at 10:30."
    corpus = corpus_from_text(text, Preparation(unit="characters"))
    characters = corpus.sentence(0)
    for start in range(len(characters) - 3):
        history = characters[start : start + 4]
        assert corpus.prepare("".join(history)) == history
    assert corpus.prepare("Don’") == list("don'")
    assert corpus.prepare("pay, a.") == list("pay␣a")
