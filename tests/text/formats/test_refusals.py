import gzip
import io
import zipfile

import pytest

from lmcore import LabError
from lmcore.text import Upload, corpus_from_text, read_corpus, read_uploads

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


def zipped(name, text):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.csv", b" \r\n", "is empty"),
        ("a.pdf", b"", "is empty"),
        ("a.txt", "... !!! — ？".encode(), "only punctuation"),
        ("a.txt", PNG, "binary file .image/png"),
        ("a.zip", zipped("a.png", PNG), "No file there has any text"),
        ("a.zip", zipped("a.txt", "The cat sat.")[:-9], "damaged"),
        ("a.txt.gz", gzip.compress(b"The cat sat.", mtime=0)[:-9], "damaged"),
        ("a.pptx", zipped("[Content_Types].xml", "<Types/>"), "of another kind"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "of another kind"),
        ("a.xlsx", b"not a workbook", "damaged"),
        ("a.epub", zipped("META-INF/container.xml", "<container/>"), "damaged"),
        ("a.conllu", b"The cat sat.", "Sentence 1 is not valid CoNLL-U"),
        ("a.html", b"<html><script>let a = 1</script></html>", "is empty"),
        ("a.bin", bytes(range(256)) * 4, "binary file"),
        ("a.rtf", rb"{\rtf1\ansi The cat sat.}", "rich text"),
        ("a.docx", b"not a Word file", "damaged"),
        ("a.docx", zipped("word/document.xml", "<w:document"), "damaged"),
        ("a.pdf", b"%PDF-1.7\nnothing more", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(read, name, content, cause):
    with pytest.raises(LabError, match=f"^{name}: .*{cause}"):
        read(content, name)


def test_scanned_and_locked_pdfs(read, pdf_file):
    with pytest.raises(LabError, match="scanned"):
        read(pdf_file([], []), "a.pdf")
    with pytest.raises(LabError, match="PDF is locked"):
        read(pdf_file(["The cat sat."], password="secret"), "a.pdf")


def test_a_word_file_cut_short(read, word_file):
    with pytest.raises(LabError, match="damaged"):
        read(word_file("The cat sat.")[:-200], "a.docx")


def test_the_limit_counts_all_files_together():
    half = Upload("a.txt", b"a" * 501)
    with pytest.raises(LabError, match=r"limit of 0.001 MB.*command line, which takes 500 MB"):
        read_uploads([half, half], limit=1000)


def test_the_limit_counts_a_word_file_unpacked(word_file):
    file = word_file("The cat sat. " * 200_000)
    assert len(file) < 100_000
    with pytest.raises(LabError, match="limit of 2 MB"):
        read_uploads([Upload("a.docx", file)], limit=2_000_000)


def test_the_limit_counts_a_pdf_unpacked(pdf_file):
    from pypdf import PdfWriter

    writer, file = PdfWriter(io.BytesIO(pdf_file(["The cat sat. " * 2000]))), io.BytesIO()
    writer.pages[0].compress_content_streams()
    writer.write(file)
    assert len(file.getvalue()) < 10_000
    with pytest.raises(LabError, match="past the limit"):
        read_uploads([Upload("a.pdf", file.getvalue())], limit=10_000)


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding(read, encoding):
    with pytest.raises(LabError, match="No encoding is called"):
        read("café", encoding=encoding)


def test_a_missing_file_or_an_empty_folder(tmp_path):
    with pytest.raises(LabError, match="Can't read"):
        read_corpus(tmp_path / "missing.txt")
    with pytest.raises(LabError, match="has no files"):
        read_corpus(tmp_path)


def test_one_sentence_is_too_few_to_split():
    with pytest.raises(LabError, match="too few to split"):
        corpus_from_text("The cat sat.").split(0.1, 1)
