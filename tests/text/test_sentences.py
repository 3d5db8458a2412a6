import pytest

from lmcore.text import Preparation, corpus_from_text
from lmcore.text.tokens.sentences import split_sentences
from lmcore.text.tokens.stream import Stream


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Turn to p. 7, fig. 2. | Col. Reyes joined the U.S. Army on Jan. 5. | He left."),
        ("en", "She moved to the U.K. | Her son chose plan B. | Then J. A. Roe came."),
        ("en", "No. | Take room No. 4. | We sat in the sun. | Rain fell. | it was cold."),
        ("en", "a b a. | b b a. | see p. 12 for more."),
        ("en", "The answer is c. | Sam cited Roe v. Wade."),
        ("en", "1. Boil the water. | 2. Add the tea."),
        (
            "de",
            "Am 3. Oktober kamen ca. 5 Mio. Gäste, z. B. Ärzte. | Er wurde 80. | Das war es.",
        ),
        ("de", "Im 1. Jh. n. Chr. lebte er, wie Otto II. später, in Rom. | Rom wuchs."),
        ("de", "Das Essen war gut. | ich komme wieder. | Es gab Obst usw. | Kinder lachten."),
        (
            "ru",
            "В 1905 г. А. П. Орлов жил в г. Тверь, т. е. на Волге. | Умер в 1950 г. | Это так.",
        ),
        ("ru", "— Кто там? — спросил он. | — Мы. | Цена 5 тыс. руб. | Дорого."),
        ("ru", "Скорость была 90 км/ч. | Поезд опоздал."),
        ("tr", "Doç. Dr. Aydın 2. Dünya Savaşı'nı 3. derste anlattı. | Herkes dinledi."),
        ("fr", "Il naquit en 52 av. J.-C. à Rome. | Voir p. 3."),
        ("pl", "Mieszka przy ul. Długiej, tzn. blisko. | Lubi to."),
    ],
)
def test_abbreviations_and_ordinals_end_no_sentence(language, text):
    sentences = split_sentences(Stream.from_text(text.replace("|", "")), language, None)
    assert " | ".join(map(" ".join, sentences.rows())) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See https://a.example/x-y?z=1&w=2.", "see https://a.example/x-y?z=1&w=2"),
        ("(www.example.org/Mill_(film)), yes", "www.example.org/mill_(film) yes"),
        ("Ask <jo.b+x@mail.example.org>!", "ask jo.b+x@mail.example.org"),
        ("josé@café.example, a@b and @me", "josé@café.example a b and me"),
        ("看https://a.example/x好", "看 https://a.example/x 好"),
        ("كتــــاب", "كتاب"),
    ],
)
def test_an_address_or_a_stretched_word_is_one_token(text, expected):
    assert corpus_from_text(text, Preparation(language="en")).sentence(0) == expected.split()
