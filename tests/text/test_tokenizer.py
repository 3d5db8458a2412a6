import unicodedata
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmcore import LabError
from lmcore.text import SAMPLES, Preparation, Upload, corpus_from_text, load_sample, read_uploads
from lmcore.text.tokens import limits, numbering
from lmcore.text.tokens.language import detect_language
from lmcore.text.tokens.stream import Stream
from lmcore.text.tokens.tokenizer import tokenize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Dr. Okafor paid 3.50 for tea. She didn't stay.",
            "dr okafor paid 3.50 for tea/she didn't stay",
        ),
        ("L'élève naïve a vu l'œuf.", "l' élève naïve a vu l' œuf"),
        (
            "Aujourd'hui, jusqu'à l'aube, il n'y va pas.",
            "aujourd'hui jusqu' à l' aube il n' y va pas",
        ),
        ("I'm sure it's O'Brien's, d'you see?", "i'm sure it's o'brien's d'you see"),
        ("我们在图书馆学习。你呢？", "我们 在 图书馆 学习/你 呢"),
        ("他说：“好。”我用Python写了3.5天!你呢?", "他 说 好/我用 python 写 了 3.5 天/你 呢"),
        ('"Who is it?" said the miller. "Me!" He ran.', "who is it said the miller/me/he ran"),
        (
            "« Qui est là ? » demanda M. Roux. « Moi. » Il sortit.",
            "qui est là demanda m roux/moi/il sortit",
        ),
        (
            "J. K. Roe left the U.S. in May, e.g. by sea.",
            "j k roe left the u.s. in may e.g. by sea",
        ),
        (
            "So did I. Eels, pike, etc. swam by, etc. They left.",
            "so did i/eels pike etc swam by etc/they left",
        ),
        ("See No. 5. Well... perhaps. No. Never.", "see no 5/well perhaps/no/never"),
        ("how are you? i am fine. good", "how are you/i am fine/good"),
        (
            "A _very_ well-known cat--at 10:30--ate 1,000.",
            "a very well-known cat at 10:30 ate 1,000",
        ),
        ("मैं हिन्दी बोलता हूँ। तुम?", "मैं हिन्दी बोलता हूँ/तुम"),
        ("Η γάτα κάθισε. Кошка спит. שָׁלוֹם עולם", "η γάτα κάθισε/кошка спит/שָׁלוֹם עולם"),
        ("Det var hon. Vi ses sen. Jag går hem nu.", "det var hon/vi ses sen/jag går hem nu"),
        ("나는 학생입니다. 안녕", "나는 학생입니다/안녕"),
    ],
)
def test_sentences_and_words(read, text, expected):
    assert read(text) == unicodedata.normalize("NFC", expected).split("/")


@pytest.mark.parametrize(
    ("text", "tokens", "language"),
    [("私は学生です。", "私 は 学 生 で す", "Japanese"), ("ฉันกินข้าว", "ฉั น กิ น ข้ า ว", "Thai")],
)
def test_unsegmented_languages_become_characters_with_a_note(read, text, tokens, language):
    assert read(text) == [tokens]
    assert language in read_uploads([Upload.from_text("a", text)]).notes[0]


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({"lowercase": False}, "The Cat sat.", ["The Cat sat"]),
        ({"language": "tr"}, "IŞIK İyi", ["ışık iyi"]),
        ({"punctuation": True}, "“No,” he said... $5!", ['" no , " he said ...', "$ 5 !"]),
        ({"punctuation": True}, "« Oui. » Il sort.", ["« oui . »", "il sort ."]),
        ({"unit": "characters"}, "A cat--no. Go", ["a ␣ c a t ␣ n o", "g o"]),
        ({"unit": "characters", "punctuation": True}, "Hi, l'an.", ["h i , ␣ l ' a n ."]),
        ({"unit": "characters"}, "我们学习，你呢？好", ["我 们 学 习 你 呢", "好"]),
        ({"segment": False}, "我们用Python", ["我 们 用 python"]),
        ({"pretokenized": True}, "<b>x</b> A.\tDon’t\n\n$x$ nan", ["<b>x</b> A. Don’t", "$x$ nan"]),
        ({"sentences": "punkt"}, "The cat\nsat. It ran! Oh.", ["the cat sat", "it ran", "oh"]),
    ],
)
def test_options(read, options, text, expected):
    assert read(text, **options) == expected


def test_sentences_mostly_agree_with_punkts():
    ours = set(map(tuple, load_sample("tales").sentences()))
    punkts = set(map(tuple, load_sample("tales", Preparation(sentences="punkt")).sentences()))
    assert len(ours & punkts) > 0.9 * len(ours)


@given(st.text(st.sampled_from("ab é中 \n\t\xa0\u2028\x1c\x00")))
def test_splitting_at_white_space_matches_pythons(text):
    expected = [line.split() for line in text.split("\n") if line.split()]
    assert list(Stream.from_text(text).rows()) == expected


@given(
    st.text(st.characters(categories=["L", "M", "N", "P", "Z"]) | st.sampled_from(" .'\n-")),
    st.sampled_from(["words", "characters"]),
)
def test_no_letter_is_lost_and_no_token_has_a_space(text, unit):
    def letters(string):
        string = unicodedata.normalize("NFKD", string).replace("ʼ", "").replace("\u0640", "")
        return sorted(c for c in string if unicodedata.category(c)[0] in "LM")

    text = f"a {text}"
    corpus = corpus_from_text(text, Preparation(lowercase=False, unit=unit, language="en"))
    tokens = [token for sentence in corpus.sentences() for token in sentence]
    assert all(token.split() == [token] for token in tokens)
    assert set(letters("".join(tokens))) >= {c for c in letters(text) if c in text}


@pytest.mark.parametrize("name", ["toy", "tales", "small_world", "french", "chinese"])
def test_the_samples_languages_are_recognised(name):
    sample = SAMPLES[name]
    assert detect_language(sample.paths[0].read_text(encoding="utf-8")) == sample.language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The café is open.", "en"),
        ("hong kong is warm", "en"),
        ("L'élève naïve a vu l'œuf.", "fr"),
        ("Мама мыла раму. Кошки спали.", "ru"),
        ("मैं हिन्दी बोलता हूँ।", "hi"),
    ],
)
def test_the_language_of_a_single_line(text, language):
    assert detect_language(text) == language


def test_punkt_refuses_an_endless_paragraph(read):
    with pytest.raises(LabError, match="Punkt takes paragraphs of up to"):
        read("The cat sat. " * 40_000, sentences="punkt")


@given(st.text(st.sampled_from("ab \n")), st.integers(1, 9))
def test_blocks_of_any_size_give_the_same_rows_and_lines(text, size):
    with mock.patch.object(numbering, "_PAIR_OF_BLOCKS", size):
        stream = Stream.from_text(text)
    expected = {
        number: line.split() for number, line in enumerate(text.split("\n")) if line.split()
    }
    assert dict(zip(stream.lines.tolist(), stream.rows(), strict=True)) == expected
    assert stream.types.to_pylist() == list(dict.fromkeys(text.split()))


@pytest.mark.parametrize("options", [{}, {"unit": "characters"}, {"lemmatize": "stem"}])
def test_each_sentence_knows_its_line(options):
    text, preparation = "Go. Stop.\n\n* * *\nWhy? So.", Preparation(**options)
    assert tokenize(text, preparation).lines.tolist() == [0, 0, 3, 3]
    whole = np.array([True, False, False, False])
    assert tokenize(text, preparation, whole_lines=whole).lines.tolist() == [0, 3, 3]


@pytest.mark.parametrize("pretokenized", [True, False])
@pytest.mark.parametrize(("length", "limit"), [(10_001, "10,000 characters"), (1_000_001, "1 MB")])
def test_an_endless_word_is_refused(pretokenized, length, limit):
    with pytest.raises(LabError, match=f"more than {limit} without a space, starting at 'xyyy"):
        tokenize(f"One x{'y' * (length - 1)} two", Preparation(pretokenized=pretokenized))


def test_chinese_may_run_on_without_a_space():
    assert len(tokenize("我们学习" * 3000, Preparation()).ids) == 6000


@pytest.mark.parametrize("between", [" ", ";"])
def test_too_many_different_words_are_refused(monkeypatch, between):
    monkeypatch.setattr(limits, "MOST_TYPES", 50)
    assert len(tokenize(between.join(map(str, range(50))), Preparation()).types) == 50
    with pytest.raises(LabError, match="more than 50 different words"):
        tokenize(between.join(map(str, range(51))), Preparation())
