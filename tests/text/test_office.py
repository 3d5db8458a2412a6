import textwrap

import pypdf
import pytest
from docx.oxml import OxmlElement

from lmcore.text import SAMPLES


@pytest.mark.parametrize("name", ["tale.docx", "TALE.DOCX", "tale"])
def test_word_paragraphs(read, word_file, name):
    file = word_file("A title", "", "The café was warm. She left.")
    assert read(file, name) == ["a title", "the café was warm", "she left"]


def test_word_tables_and_tracked_insertions_keep_their_place(read, word_file):
    def edit(document):
        document.add_table(1, 1).cell(0, 0).text = "In a cell."
        paragraph, insertion = document.add_paragraph("The "), OxmlElement("w:ins")
        insertion.append(paragraph.add_run("new ")._r)
        paragraph._p.append(insertion)
        paragraph.add_run("end.")

    assert read(word_file("First.", edit=edit), "a.docx") == ["first", "in a cell", "the new end"]


def test_pdf_hyphens_ligatures_and_page_numbers(read, pdf_file):
    file = pdf_file(
        ["The well-known miller kept a \xaene exam-", "ple of a ledger, and it was well-", "1"],
        ["known in every village along the river.", "2"],
    )
    assert read(file, "tale") == [
        "the well-known miller kept a fine example of a ledger "
        "and it was well-known in every village along the river"
    ]


def test_a_pdf_of_prose_gives_the_plain_files_sentences(read, pdf_file):
    paragraphs = SAMPLES["tales"].paths[0].read_text(encoding="utf-8").splitlines()[:60]
    lines = [
        line for part in paragraphs for line in textwrap.wrap(part, 80, break_on_hyphens=False)
    ]
    assert read(pdf_file(lines[:40], lines[40:]), "a.pdf") == read("\n".join(paragraphs))


def test_radicals_in_a_pdf_become_the_characters_they_look_like(read, pdf_file, monkeypatch):
    monkeypatch.setattr(pypdf.PageObject, "extract_text", lambda *_, **__: "\u2f7c\u2f08的\u2ee9猫")
    assert read(pdf_file([]), "a.pdf") == read("老人的黄猫")
