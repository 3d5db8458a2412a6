"""Overrulings belong to a file, and each sentence knows where it came from."""

import io

import pytest

from lmcore import LabError
from lmcore.text import (
    FileError,
    FileOptions,
    Preparation,
    Upload,
    bytes_needed,
    limits,
    read_corpus,
    read_uploads,
    with_distinct_names,
)
from lmcore.text.upload import read_within

PAIRS = (
    "en,fr,mood\nThe cat sat. It slept.,Le chat dort.,calm\n,,sad\nA dog ran.,Un chien court.,sad\n"
)


def sentences(corpus):
    return list(map(" ".join, corpus.sentences()))


def test_an_overruling_changes_only_its_own_file():
    corpus = read_corpus(
        Upload("a.txt", "café".encode("cp850"), FileOptions(encoding="cp850")),
        Upload("b.txt", "thé".encode()),
        Upload.from_text("c.txt", "Go. Stop.", sentences="single"),
        Upload.from_text("d.txt", "Go. Stop."),
    )
    assert sentences(corpus) == ["café", "thé", "go stop", "go", "stop"]
    assert set(corpus.preparation.changes()) == {"language"}


def test_the_preparation_serves_files_with_no_overruling_of_their_own():
    table = Upload.from_text("a.csv", PAIRS)
    corpus = read_corpus(table, table.overruled(column="en"), preparation=Preparation(column="fr"))
    assert sentences(corpus)[::2] == ["le chat dort", "the cat sat", "a dog ran"]


@pytest.mark.parametrize("mode", [None, "lines", "punkt"])
def test_documents_are_files_and_rows(mode):
    table = Upload.from_text("b.csv", PAIRS, column="en", label_column="mood", sentences=mode)
    documents = read_corpus(Upload.from_text("a.txt", "Go.\n\nStop.\n"), table).documents
    assert documents.of_sentence.tolist() == [0, 0, 1, 1, 2]
    assert [documents.name(n) for n in range(3)] == ["a.txt", "b.csv, row 1", "b.csv, row 3"]
    assert documents.labels == ["", "calm", "sad"]


def test_a_refusal_says_which_upload_it_is_about():
    with pytest.raises(FileError, match=r"^b\.csv: ") as refusal:
        read_uploads([Upload.from_text("a.txt", "Go."), Upload.from_text("b.csv", PAIRS)])
    assert refusal.value.upload == 1


@pytest.mark.parametrize("name", ["it's.csv", "-a.csv", "sample:toy"])
def test_printed_code_and_arguments_give_the_same_upload(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(b"text")
    upload = Upload.from_path(name, column="a: b=c", header_row=0, format="table")
    assert eval(upload.as_python()) == upload
    path, options = FileOptions.from_argument(upload.as_argument())
    assert Upload.from_path(path, **options.changes()) == upload
    assert not path.startswith(("-", "sample:"))


def test_files_with_one_name_are_told_apart():
    uploads = with_distinct_names([Upload(name, b"") for name in ["a.csv.gz"] * 2 + ["A.csv.gz"]])
    assert [upload.name for upload in uploads] == ["a.csv.gz", "a (2).csv.gz", "A (3).csv.gz"]


def test_an_endless_pipe_is_refused_while_it_is_read():
    class Endless(io.RawIOBase):
        def read(self, size):
            return b"word " * 1000

    with pytest.raises(LabError, match="past the limit"):
        read_within(Endless(), 100_000)


def test_too_many_lines_or_cells(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINES", 100)
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    with pytest.raises(LabError, match="more than 100 lines"):
        read("a\n" * 101)
    assert len(read("A longer line.\n" * 200)) == 200
    with pytest.raises(LabError, match="more than 100 cells"):
        read("a," * 20 + "text\n" + "Go on\n" * 5, "a.csv", column="text")
    with pytest.raises(LabError, match="more than 100 cells"):
        read("".join(f'{{"field{number}": "Go"}}' for number in range(11)), "a.jsonl")


def test_the_estimate_of_memory_grows_with_what_reading_builds(zipped):
    prose = b"The cat sat on the mat. " * 200_000
    distinct = b" ".join(b"w%06d" % number for number in range(600_000))
    rows = b"text\n" + b"cat\n" * 1_200_000
    plain = bytes_needed([Upload("a.txt", prose)])
    assert bytes_needed([Upload("a.zip", zipped({"a.txt": prose}))]) == plain
    assert bytes_needed([Upload("a.txt", prose)], Preparation(unit="characters")) > plain
    assert bytes_needed([Upload("a.txt", distinct)]) > 2 * plain
    assert bytes_needed([Upload("a.csv", rows)]) > 2 * plain
