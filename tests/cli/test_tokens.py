import pytest
from click.testing import CliRunner

from lmcore.cli import main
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
