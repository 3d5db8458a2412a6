import json
import math

import pytest
from click.testing import CliRunner

from lmcore.cli import main

CLASSES = ["--class", "sweet=sweet.txt", "--class", "salty=salty.txt"]
BAYES = ["--smoother", "add_one", "--order", "1", "--no-end-marker", "--no-unknown-word"]


def classify(*arguments):
    return CliRunner().invoke(main, ["classify", *arguments], catch_exceptions=False)


def results(*arguments):
    return json.loads(classify(*arguments, "--json").stdout)["results"]


@pytest.fixture(autouse=True)
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "new").mkdir()
    for name, text in {
        "sweet.txt": "Jam jam tea. Jam cake.",
        "salty.txt": "Fish tea fish.",
        "new/a.txt": "Jam. Fish.",
        "new/b.txt": "Cake!",
        "menu.csv": "text,label\nJam on my cake,sweet\nFish in my tea,salty\nFish or jam,sweet\n",
    }.items():
        (tmp_path / name).write_text(text, encoding="utf-8")


def test_json_by_hand_with_one_result_for_each_file_in_order():
    b, a = results(*CLASSES, "new/b.txt", "new/a.txt", *BAYES)
    assert [(row["document"], row["label"]) for row in (b, a)] == [
        ("new/b.txt", "sweet"),
        ("new/a.txt", "salty"),
    ]
    expected = {"sweet": math.log2(4 / 9 * 1 / 9), "salty": math.log2(1 / 7 * 3 / 7)}
    assert a["log2_probability"] == pytest.approx(expected)
    assert results(*CLASSES, "new", *BAYES) == [a, b]


def test_priors_can_change_a_label():
    (row,) = results(*CLASSES, "new/a.txt", *BAYES, "--priors", "sweet=0.6,salty=0.4")
    assert row["label"] == "sweet"


def test_an_impossible_document_has_no_label():
    (row,) = results(*CLASSES, "new/a.txt", *BAYES, "--smoother", "mle")
    assert (row["label"], row["log2_probability"]) == (None, {"sweet": None, "salty": None})


def test_a_table_is_one_document_or_a_document_a_row():
    assert [row["document"] for row in results(*CLASSES, "menu.csv")] == ["menu.csv"]
    lines = classify(*CLASSES, "menu.csv", "--rows", *BAYES).stdout.splitlines()
    assert lines[2].split() == ["menu.csv,", "row", "2", "salty", "2.31", "fish,", "tea"]


def test_with_no_document_it_reports_accuracy():
    (row,) = results(*CLASSES, "--test", "menu.csv", *BAYES)
    assert (row["right"], row["total"], row["confusion"]) == (2, 3, [[1, 1], [0, 1]])
    printed = classify("--labelled", "sample:reviews")
    assert "Training classes: negative, positive." in printed.stderr
    assert "kneser_ney says" in printed.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["new"], "either --class"),
        (["--class", "sweet.txt", "new"], "a name and a file"),
        (["--class", "a=sweet.txt", "--class", "a=salty.txt", "new"], "at least two classes"),
        ([*CLASSES, "new", "--smoother", "all"], "one smoother"),
        ([*CLASSES, "--test", "menu.csv", "new"], "not both"),
        ([*CLASSES, "missing.txt"], "missing.txt"),
    ],
)
def test_refusals(arguments, cause):
    refused = classify(*arguments)
    assert (refused.exit_code != 0, refused.stdout) == (True, "")
    assert cause in refused.stderr


@pytest.mark.parametrize("name", ["neural", "mixture", "kneser"])
def test_only_smoothers_are_offered_and_others_are_refused_before_any_reading(name):
    refusal, offered = classify("--labelled", "absent.csv", "--smoother", name).stderr.split(". ")
    assert f"no smoother {name!r}" in refusal
    assert "kneser_ney" in offered and "neural" not in offered and "mixture" not in offered
