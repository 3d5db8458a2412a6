import json

import pytest
from click.testing import CliRunner

from lmcore.cli import main


@pytest.fixture
def explain(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text("<s> Red fish </s>\n<s> Red hen </s>\n", encoding="utf-8")
    (tmp_path / "words.txt").write_text("Red\r\nfish\r\nyak\r\nemu\r\n", encoding="utf-8-sig")
    (tmp_path / "empty.txt").write_text("\n", encoding="utf-8")
    cell = ["explain", "text.txt", "--history", "Red", "--word", "fish", "--smoothers", "add_one"]
    return lambda *more: CliRunner().invoke(main, [*cell, *more], catch_exceptions=False)


@pytest.mark.parametrize(
    ("options", "by_hand"),
    [
        ([], 2 / 7),
        (["--count-start"], 2 / 8),
        (["--no-end-marker", "--no-unknown-word"], 2 / 5),
        (["--vocabulary", "words.txt"], 2 / 8),
        (["--smoothers", "interpolation", "--weights", "1/3,2/3"], 1 / 18 + 1 / 3),
    ],
)
def test_json_by_hand(explain, options, by_hand):
    (row,) = json.loads(explain(*options, "--json").stdout)["results"]
    assert list(row) == ["smoother", "probability"]
    assert row["probability"] == pytest.approx(by_hand)


def test_the_working_shows_what_v_holds_and_why_an_answer_differs(explain):
    printed = explain("--answer", "1/4").stdout
    assert "V = 5: 3 words, </s> and <unk>" in printed
    assert "(1 + 1) / (2 + 1 × 5) = 0.28571" in printed
    assert "<s> is counted as a word" in printed
    (row,) = json.loads(explain("--answer", "2/7", "--json").stdout)["results"]
    assert row["answer"]["verdict"] == "agrees"


def test_an_unknown_word_is_pointed_out(explain):
    assert "'yak' is not in V" in explain("--word", "yak").stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--word", "red fish"], "exactly one word"),
        (["--word", "<s>"], "never predicted"),
        (["--answer", "lots"], "not a number"),
        (["--vocabulary", "empty.txt"], "empty"),
        (["--vocabulary", "missing.txt"], "missing.txt"),
        (["--weights", "1/2,1/3"], "sum to 1"),
    ],
)
def test_a_refusal_is_one_line(explain, options, cause):
    run = explain(*options)
    assert (run.exit_code > 0, run.stdout, len(run.stderr.splitlines())) == (True, "", 1)
    assert cause in run.stderr
