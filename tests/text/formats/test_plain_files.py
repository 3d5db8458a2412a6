"""However a text was saved or laid out, it gives the tokens of the clean file."""

import re
import textwrap
import unicodedata

import pytest

from lmcore.text import (
    SAMPLES,
    Preparation,
    Upload,
    corpus_from_text,
    decode,
    read_corpus,
    read_uploads,
)

CLEAN = "The café was warm. She didn't stay.\nThe miller read his ledger.\n"
TOKENS = ["the café was warm", "she didn't stay", "the miller read his ledger"]
RUSSIAN = "Мельник читал свою книгу каждый вечер. Старуха постучала в дверь."


def sample_text(name):
    return SAMPLES[name].paths[0].read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(CLEAN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")],
        ("Dr. Okafor paid £3.50 for tea. She didn’t stay.", "cp1252"),
        ("L'élève naïve a vu l'œuf.", "cp1252"),
        ("我们在图书馆学习。你呢？", "gb18030"),
        ("我們在圖書館學習。你呢？", "big5"),
        (RUSSIAN, "cp1251"),
        ("L'élève a vu la rivière, près du château.", "mac-roman"),
        pytest.param("The cat sat.\n" * 30_000 + CLEAN, "cp1252", id="an accent far down"),
    ],
)
def test_encodings(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_named_encoding_overrules_the_guess(read):
    assert read("café".encode("cp850"), encoding="cp850") == ["café"]
    assert corpus_from_text("café", Preparation(encoding="cp850")).sentence(0) == ["café"]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n", 1),
        CLEAN.rstrip(),
        "\n \n" + CLEAN.replace("\n", "\n\n \t\n"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\xa0"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("'", "’"),
        CLEAN.replace("miller", "mil\xadler"),
        CLEAN.replace("The miller", "\x1b[32mThe miller\x1b[0m"),
        "The café was\nwarm. She didn't\nstay. The miller\nread his ledger.",
        "The café was warm\nShe didn't stay\nThe miller read his ledger",
        "The café was warm.\nShe didn't stay\nThe miller read his ledger.",
    ],
)
def test_line_ends_blanks_accents_and_apostrophes(read, saved):
    assert read(saved) == TOKENS


def test_a_sentence_a_line_needs_no_stops(read):
    assert read("the cat sat\nthe dog ran") == ["the cat sat", "the dog ran"]


def test_a_few_stops_do_not_make_a_list_of_sentences_into_prose(read):
    lines = sample_text("small_world").splitlines()[:600]
    stopped = [line + "." * (number % 3 == 0) for number, line in enumerate(lines)]
    assert read("\n".join(stopped)) == lines


@pytest.mark.parametrize("name", ["tales", "french"])
@pytest.mark.parametrize("width", [40, 72, 110])
@pytest.mark.parametrize("case", [str, str.lower])
def test_wrapping_prose_changes_nothing(read, name, width, case):
    text = case(sample_text(name))
    wrapped = "\n".join(textwrap.fill(line, width) for line in text.splitlines())
    assert read(wrapped) == read(text)


def test_chinese_lines_may_break_inside_words(read):
    text = sample_text("chinese")
    assert read(re.sub(r"(.{31})(?=.)", "\\1\n", text)) == read(text)


def test_the_sentence_mode_can_be_overruled(read):
    assert read("the cat\nsat\n\nit ran", sentences="wrapped") == ["the cat sat", "it ran"]
    assert read("The cat\nsat. It ran.", sentences="lines") == ["the cat", "sat", "it ran"]


@pytest.mark.parametrize(
    "book",
    [
        "Title: Tea\n*** START OF THE PROJECT GUTENBERG EBOOK TEA ***\n{}\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK TEA ***\nThe licence.",
        "Legal matters.\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*\n{}",
        "{}\nEnd of Project Gutenberg's Tea\nLegal matters.\n*END THE SMALL PRINT!*END*\n",
    ],
)
def test_gutenbergs_header_and_licence_are_left_out_with_a_note(read, book):
    assert read(book.format(CLEAN)) == TOKENS
    (note,) = read_uploads([Upload.from_text("tea.txt", book.format(CLEAN))]).notes
    assert "Gutenberg" in note


@pytest.mark.parametrize("name", ["NOTES.TXT", "notes", "notes.md"])
def test_any_name_will_do(read, name):
    assert read(CLEAN, name) == TOKENS


def test_each_of_several_files_is_judged_alone(tmp_path):
    (tmp_path / "a").write_bytes(b"the cat sat\nthe dog ran")
    (tmp_path / "b").write_bytes("The café was\nwarm.".encode("utf-16"))
    corpus = read_corpus(tmp_path / "a", tmp_path / "b")
    assert list(map(" ".join, corpus.sentences())) == ["the cat sat", "the dog ran", TOKENS[0]]


@pytest.mark.parametrize(
    ("book", "language", "phrase"),
    [
        ("alice.txt", "en", "sitting by her sister on the bank and of having nothing to do"),
        ("monte_cristo_1.txt", "fr", "la vigie de notre-dame de la garde signala le trois-mâts"),
        ("hongloumeng.txt", "zh", "一一"),  # broken across two lines
    ],
)
def test_real_books(data, book, language, phrase):
    reading = read_uploads([Upload.from_path(data / "books" / book)])
    corpus = reading.corpus
    assert (corpus.preparation.language, reading.files[0].sentences) == (language, "wrapped")
    assert any(phrase in " ".join(corpus.sentence(number)) for number in range(100))
    assert "gutenberg" not in corpus.vocabulary.ids


def test_alice_unwrapped_is_the_same_book(read, data):
    text = (data / "books" / "alice.txt").read_text(encoding="utf-8-sig")
    paragraphs = [" ".join(part.split()) for part in re.split(r"\n\s*\n", text)]
    assert read("\n".join(paragraphs)) == read(text)
