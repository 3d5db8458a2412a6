import io
import zipfile
from collections import Counter

import docx
import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from lmcore.text import Preparation, Upload, read_uploads


@pytest.fixture
def read():
    """The sentences of a file, each as its tokens joined by spaces."""

    def sentences(content, name="notes.txt", **options):
        content = content.encode() if isinstance(content, str) else content
        corpus = read_uploads([Upload(name, content)], Preparation(**options)).corpus
        return [" ".join(sentence) for sentence in corpus.sentences()]

    return sentences


@pytest.fixture
def account():
    """A file's reading, and what it left out, counted by unit."""

    def read(content, name="notes.txt", **options):
        content = content.encode() if isinstance(content, str) else content
        reading, counts = read_uploads([Upload(name, content).overruled(**options)]), Counter()
        for omission in (one for file in reading.files for one in file.left_out):
            counts[omission.unit] += omission.count
        return reading, counts

    return read


@pytest.fixture
def zipped():
    def make(files):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return file.getvalue()

    return make


@pytest.fixture
def nltk_data(data, monkeypatch):
    import nltk

    monkeypatch.setattr(nltk.data, "path", [str(data / "nltk_data")])


@pytest.fixture
def word_file():
    def make(*paragraphs, edit=lambda document: None):
        document, file = docx.Document(), io.BytesIO()
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
        edit(document)
        document.save(file)
        return file.getvalue()

    return make


@pytest.fixture
def pdf_file():
    """Each page is a list of lines: text, or (text, type size), or "" for a gap.

    In Adobe's standard encoding, 0xAE is the fi ligature. WinAnsi has the accents and the bullet.
    """

    def names(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    def make(*pages, password=None, encoding="Standard"):
        writer, file = PdfWriter(), io.BytesIO()
        font = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Times-Roman"}
        font = names(**{key: NameObject(value) for key, value in font.items()})
        font[NameObject("/Encoding")] = NameObject(f"/{encoding}Encoding")
        for lines in pages:
            page, stream = writer.add_blank_page(600, 800), DecodedStreamObject()
            sized = (line if isinstance(line, tuple) else (line, 12) for line in lines)
            shown = "".join(f"/F1 {size} Tf 0 -{size + 2} Td ({text}) Tj " for text, size in sized)
            stream.set_data(f"BT 50 780 Td {shown}ET".encode("cp1252"))
            page[NameObject("/Resources")] = names(Font=names(F1=font))
            page.replace_contents(stream)
        if password:
            writer.encrypt(password)
        writer.write(file)
        return file.getvalue()

    return make
