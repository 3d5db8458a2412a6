import io
import sys

import click
import pytest
from click.testing import CliRunner

from lmcore import LabError
from lmcore.cli import main, terminal
from lmcore.cli.reading import ReadsTestFiles
from lmcore.text import SAMPLES


def tokens(*arguments):
    return CliRunner().invoke(main, ["tokens", *map(str, arguments)])


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_bytes(
        "id;english;french\r\n1;The mice ran.;L'élève a vu l'œuf.\r\n".encode("cp1252")
    )
    return path


@pytest.mark.parametrize(
    ("options", "output"),
    [
        ("--column french", "l' élève a vu l' œuf\n"),
        ("--column english --lemmatize dictionary --language en", "the mouse run\n"),
        ("--column english --pretokenized", "The mice ran.\n"),
        ("--column english --no-lowercase --punctuation", "The mice ran .\n"),
    ],
)
def test_a_sentence_a_line_in_utf8(table, options, output):
    assert tokens(table, *options.split()).stdout_bytes == output.encode()


def test_notes_go_to_standard_error(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('{"id": 1, "text": "A cat."}', encoding="utf-8")
    result = tokens(path)
    assert result.stdout == "a cat\n"
    assert "column text" in result.stderr


def test_a_sample_can_be_named():
    assert tokens("sample:tales").stdout == tokens(*SAMPLES["tales"].paths).stdout != ""


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "english ('The mice ran.'), french"),
        (["--language", "xx"], "Language must be"),
        (["sample:x"], "toy"),
    ],
)
def test_a_refusal_is_one_line(table, options, cause):
    result = tokens(table, *options)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_one_file_is_overruled_after_its_name(table):
    result = tokens(f"{table}::column=french", table, "--column", "english")
    assert result.stdout == "l' élève a vu l' œuf\nthe mice ran\n"
    assert "no option called colum." in tokens(f"{table}::colum=french").stderr


def test_standard_input_and_folders(table):
    arguments = ["tokens", "--column", "english", "--", "-::format=markdown", str(table.parent)]
    result = CliRunner().invoke(main, arguments, input="[Go](there)")
    assert result.stdout == "go\nthe mice ran\n"
    assert "only once" in CliRunner().invoke(main, ["tokens", "-", "-"], input="Go").stderr


@pytest.mark.parametrize(
    ("arguments", "is_clear"),
    [
        ("x --test a b", False),
        ("x --test=a b", False),
        ("--test a b x", False),
        ("x --test a --test b", True),
        ("x y --test a", True),
        ("--test a x", True),
    ],
)
def test_a_file_after_the_test_file_must_not_be_in_doubt(arguments, is_clear):
    options = [click.Option(["--test"], multiple=True), click.Argument(["files"], nargs=-1)]
    result = CliRunner().invoke(ReadsTestFiles("compare", params=options), arguments)
    assert (result.exit_code == 0) == is_clear
    assert ("for training or for testing" in result.stderr) != is_clear


def test_a_full_disk_gets_one_line(monkeypatch):
    def echo(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(click, "echo", echo)
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    with pytest.raises(LabError, match=r"^Can't write the results: No space left on device\.$"):
        terminal.result("a cat")
