import textwrap

import pypdf
import pytest

from lmcore.text import SAMPLES


def test_pdf_hyphens_ligatures_and_page_numbers(read, pdf_file):
    file = pdf_file(
        ["The well-known miller kept a \xaene exam-", "ple of a ledger, and it was well-", "1"],
        ["known in every village along the river.", "2"],
    )
    assert read(file, "tale") == [
        "the well-known miller kept a fine example of a ledger "
        "and it was well-known in every village along the river"
    ]


@pytest.mark.parametrize("sample", ["tales", "french"])
@pytest.mark.parametrize("width", [55, 68, 80, 97])
def test_a_pdf_of_prose_gives_the_plain_files_sentences(read, pdf_file, sample, width):
    text = SAMPLES[sample].paths[0].read_text(encoding="utf-8").replace("\u202f", "\xa0")
    paragraphs = text.splitlines()[:80]
    lines = [line for part in paragraphs for line in textwrap.wrap(part, width)]
    pages = [lines[start : start + 50] for start in range(0, len(lines), 50)]
    assert read(pdf_file(*pages, encoding="WinAnsi"), "a.pdf") == read("\n".join(paragraphs))


REPORT = [
    ("A heading that fills the whole of its first line and", 18),
    ("Runs On", 18),
    "The council met on a wet day in March, and it heard a long report from",
    "Edith Marsh about the state of the bridges in the northern part of the",
    "county. It asked for three things:",
    "• new stone for the piers, which the winter floods had worn away at the",
    "waterline",
    "• masons",
    "1. Close the road",
    "2. Drain the ford",
    "",
    "A last line that is as long as any of the others and has no stop at all",
    "",
    "Signed by the clerk",
]
REPORT_SENTENCES = [
    "a heading that fills the whole of its first line and runs on",
    "the council met on a wet day in march and it heard a long report from edith marsh about "
    "the state of the bridges in the northern part of the county",
    "it asked for three things",
    "new stone for the piers which the winter floods had worn away at the waterline",
    "masons",
    "close the road",
    "drain the ford",
    "a last line that is as long as any of the others and has no stop at all",
    "signed by the clerk",
]


def test_headings_and_lists_end_sentences_and_printed_lines_do_not(read, pdf_file):
    assert read(pdf_file(REPORT, encoding="WinAnsi"), "a.pdf") == REPORT_SENTENCES


@pytest.mark.parametrize(
    ("foot", "words"), [("Page {} of 3", 4), ("- {} -", 1), ("{}/3", 1), ("County roads | {}", 3)]
)
def test_running_heads_and_page_numbers_are_counted_out(read, account, pdf_file, foot, words):
    bodies = [REPORT[:3], REPORT[3:7], REPORT[7:]]
    pages = [["Annual report", *body, foot.format(n)] for n, body in enumerate(bodies, 1)]
    file = pdf_file(*pages, [], encoding="WinAnsi")
    assert read(file, "a.pdf") == REPORT_SENTENCES
    assert account(file, "a.pdf")[1] == {"word": 3 * (2 + words), "number": 2, "page": 1}


@pytest.mark.parametrize("sentence", ["The cat number {} sat", "the cat number {} sat"])
def test_a_sentence_a_line_is_neither_joined_nor_taken_for_running_heads(read, pdf_file, sentence):
    lines = [sentence.format(number) for number in range(40)]
    file = pdf_file(*(lines[start : start + 10] for start in range(0, 40, 10)))
    assert read(file, "a.pdf") == [line.lower() for line in lines]


def test_radicals_in_a_pdf_become_the_characters_they_look_like(read, pdf_file, monkeypatch):
    monkeypatch.setattr(pypdf.PageObject, "extract_text", lambda *_, **__: "\u2f7c\u2f08的\u2ee9猫")
    assert read(pdf_file([]), "a.pdf") == read("老人的黄猫")
