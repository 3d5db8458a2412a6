import pytest
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls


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


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def control(inside):
    return f"<w:sdt><w:sdtPr/><w:sdtContent>{inside}</w:sdtContent></w:sdt>"


@pytest.mark.parametrize(
    ("inside", "sentences", "left_out"),
    [
        (run("The ") + control(control(f"<w:ins>{run('cat sat')}</w:ins>")), ["the cat sat"], 0),
        (
            f"<w:r><w:ruby><w:rt>{run('neko')}</w:rt><w:rubyBase>{run('cat')}</w:rubyBase>"
            "</w:ruby></w:r>" + run(" sat"),
            ["cat sat"],
            1,
        ),
        (run("The cat") + '<w:r><w:br w:type="page"/></w:r>' + run("sat."), ["the cat sat"], 0),
        (run("well") + "<w:r><w:noBreakHyphen/></w:r>" + run("fed"), ["well-fed"], 0),
        (run("Cats") + "<w:del><w:r><w:delText> and dogs</w:delText></w:r></w:del>", ["cats"], 2),
        (
            run("The cat ")
            + f"<w:r><w:pict><w:txbxContent><w:p>{run('Box')}</w:p></w:txbxContent></w:pict></w:r>"
            + run("sat"),
            ["the cat sat", "box"],
            0,
        ),
    ],
    ids=["controls", "furigana", "page break", "hyphen", "deletion", "text box"],
)
def test_nothing_in_a_paragraph_is_lost(read, account, word_file, inside, sentences, left_out):
    paragraph = parse_xml(f"<w:p {nsdecls('w')}>{inside}</w:p>")
    file = word_file(edit=lambda document: document.element.body.insert(0, paragraph))
    assert read(file, "a.docx") == sentences
    assert account(file, "a.docx")[1]["word"] == left_out


def test_a_header_is_left_out_and_counted(account, word_file):
    def edit(document):
        document.sections[0].header.paragraphs[0].text = "Draft, do not copy"

    reading, left_out = account(word_file("The cat sat.", edit=edit), "a.docx")
    assert (reading.corpus.token_count, left_out) == (3, {"word": 4})
