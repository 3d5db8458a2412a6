import bz2
import gzip
import io
import lzma
import tarfile

import pytest

from lmcore import LabError
from lmcore.text import Upload, read_corpus, read_uploads

TABLE = b"id,text\n1,The cat sat.\n"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


@pytest.mark.parametrize(("module", "suffix"), [(gzip, "gz"), (bz2, "bz2"), (lzma, "xz")])
def test_a_compressed_file_keeps_the_format_of_its_name(read, module, suffix):
    assert read(module.compress(b"# The *cat* [sat](here)"), f"a.md.{suffix}") == ["the cat sat"]


def test_a_tar_file(read):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        member = tarfile.TarInfo("./data/a.csv")
        member.size = len(TABLE)
        archive.addfile(member, io.BytesIO(TABLE))
    assert read(file.getvalue(), "a.tgz") == ["the cat sat"]


def test_each_file_of_a_zip_is_judged_alone_and_keeps_its_name(zipped, word_file):
    files = {
        "pos/b.csv.gz": gzip.compress(TABLE),
        "neg/a.docx": word_file("A dog ran."),
        "cover.png": PNG,
        "empty.txt": "",
        "__MACOSX/._a.txt": "Not the user's.",
    }
    reading = read_uploads([Upload.from_text("first", "Go."), Upload("all.zip", zipped(files))])
    assert list(map(" ".join, reading.corpus.sentences())) == ["go", "a dog ran", "the cat sat"]
    assert [(file.name, file.upload) for file in reading.files[1:]] == [
        ("all.zip/neg/a.docx", 1),
        ("all.zip/pos/b.csv", 1),
    ]
    assert reading.notes[-1] == (
        "2 files were left out: no text was found in all.zip/cover.png, all.zip/empty.txt."
    )


def test_a_folder(tmp_path):
    files = {"b/a.txt": b"Second.", "a.txt": b"First.", "c.png": PNG, ".git/HEAD": b"Hidden."}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert list(read_corpus(tmp_path).sentences()) == [["first"], ["second"]]


def test_the_notes_on_many_files_are_totals(zipped):
    pages = {f"{number}.html": "<title>A page</title>Go." for number in range(30)}
    chosen, left_out = read_uploads([Upload("a.zip", zipped(pages))]).notes
    assert chosen == "30 of the files: read as HTML."
    assert left_out.startswith("In all, 60 words were left out")


def test_the_limit_counts_everything_unpacked_together(zipped):
    text = b"The cat sat. " * 3000
    packed = gzip.compress(text)
    assert read_uploads([Upload("a.gz", packed)], limit=50_000).corpus.sentence_count == 3000
    for uploads in (
        [Upload("a.gz", gzip.compress(text * 2))],
        [Upload("a.gz", packed)] * 2,
        [Upload("a.zip", zipped({"a": text, "b": text}))],
        [Upload("a.zip", zipped({"a.gz": packed, "b.gz": packed}))],
    ):
        with pytest.raises(LabError, match="past the limit"):
            read_uploads(uploads, limit=50_000)


def test_archives_nest_only_so_deep(read):
    content = b"The cat sat."
    for _ in range(5):
        content = gzip.compress(content)
    with pytest.raises(LabError, match="inside one another"):
        read(content)
