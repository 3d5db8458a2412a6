import io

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
    """Each page is a list of lines, in Adobe's standard encoding: 0xAE is the fi ligature."""

    def names(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    def make(*pages, password=None):
        writer, file = PdfWriter(), io.BytesIO()
        font = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Times-Roman"}
        font = names(**{key: NameObject(value) for key, value in font.items()})
        font[NameObject("/Encoding")] = NameObject("/StandardEncoding")
        for lines in pages:
            page, stream = writer.add_blank_page(600, 800), DecodedStreamObject()
            shown = "".join(f"({line}) Tj 0 -14 Td " for line in lines)
            stream.set_data(f"BT /F1 12 Tf 50 750 Td {shown}ET".encode("latin-1"))
            page[NameObject("/Resources")] = names(Font=names(F1=font))
            page.replace_contents(stream)
        if password:
            writer.encrypt(password)
        writer.write(file)
        return file.getvalue()

    return make
