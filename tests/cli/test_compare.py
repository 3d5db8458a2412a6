import json

import pytest
from click.testing import CliRunner

from lmcore.cli import main
from lmcore.ngram import ALL, CLASSIC


def compare(*arguments):
    return CliRunner().invoke(main, ["compare", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def texts(tmp_path):
    (tmp_path / "train.txt").write_text("Red fish. Blue fish.", encoding="utf-8")
    (tmp_path / "test.txt").write_text("Green fish.", encoding="utf-8")
    return tmp_path / "train.txt", "--test", tmp_path / "test.txt"


def test_json_by_hand(texts):
    report = json.loads(compare(*texts, "--smoothers", "mle,add_one", "--json").stdout)
    unsmoothed, add_one = report["results"]
    assert report["seconds"] > 0
    assert unsmoothed["perplexity"] is unsmoothed["log2_probability"] is None
    assert add_one == {
        "smoother": "add_one",
        "perplexity": pytest.approx((7 * 5 * 7 / 3) ** (1 / 3)),  # 1/7, 1/5 and 3/7
        "perplexity_known": pytest.approx((5 * 7 / 3) ** (1 / 2)),
        "cross_entropy": pytest.approx(2.11722, rel=1e-5),
        "log2_probability": pytest.approx(-6.35168, rel=1e-5),
        "tokens": 3,
        "unknown": 1,
        "notes": [],
    }


def test_the_table_has_the_classic_six_and_notes_go_to_standard_error(texts):
    run = compare(*texts)
    assert tuple(line.split()[0] for line in run.stdout.splitlines()[1:]) == CLASSIC
    assert "katz: " in run.stderr


def test_export_writes_an_arpa_file_for_each_smoother(texts, tmp_path):
    compare(*texts, "--smoothers", "all", "--export", tmp_path / "new" / "models")
    assert {path.stem for path in (tmp_path / "new" / "models").glob("*.arpa")} == set(ALL) - {
        "interpolation"
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--order", "11"], "from 1 to 10"),
        (["--order", "two"], "not a valid integer"),
        (["--add-k", "nan"], "must be a number"),
        (["--smoothers", "laplace"], "no smoother"),
        (["--smoothers", ""], "at least one"),
        (["--min-count", "900"], "min count"),
        (["--test", "missing.txt"], "missing.txt"),
        (["--export", __file__], "Can't write"),
    ],
)
def test_a_refusal_is_one_line(arguments, cause):
    run = compare("sample:toy", *arguments)
    assert (run.exit_code > 0, run.stdout) == (True, "")
    assert cause in run.stderr
    assert len(run.stderr.removeprefix("Training text: sample:toy\n").splitlines()) == 1


def test_a_second_export_names_the_files_that_it_left(texts, tmp_path):
    export = "--export", tmp_path / "out"
    assert "older" not in compare("sample:toy", "--smoothers", "katz,add_one", *export).stderr
    assert "text: katz.csv, katz.arpa." in compare(*texts, "--smoothers", "add_one", *export).stderr
    assert (tmp_path / "out" / "katz.arpa").exists()


def test_export_never_replaces_the_text_that_it_read(tmp_path):
    table = tmp_path / "results.csv"
    table.write_text("text\nRed fish swim.\nBlue fish swim too.\n", encoding="utf-8")
    assert "would be lost" in compare(table, "--export", tmp_path).stderr
    assert [file.read_text(encoding="utf-8")[:4] for file in tmp_path.iterdir()] == ["text"]


def test_two_files_after_test_are_refused_and_the_roles_are_named(texts):
    train, flag, test = texts
    assert "training or for testing" in compare(train, flag, test, train).stderr
    assert f"Training text: {train}\nTest text: {test}\n" in compare(*texts).stderr


def test_an_answer_of_ones_own(texts):
    counted_without_the_end = f"{(7 * 5 * 7 / 3) ** (1 / 2):.4f}"
    run = compare(*texts, "--smoothers", "add_one", "--answer", counted_without_the_end)
    assert "</s> is scored, but is not counted" in run.stdout


def test_networks_are_compared_by_name():
    run = compare("sample:toy", "--smoothers", "mixture,stupid_backoff,neural", "--json")
    mixture, stupid, neural = json.loads(run.stdout)["results"]
    assert (mixture["smoother"], stupid["perplexity"]) == ("mixture", None)
    assert 1 < neural["perplexity"] != mixture["perplexity"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_an_interrupted_export_leaves_the_earlier_one_whole(texts, tmp_path, monkeypatch):
    compare("sample:toy", "--export", tmp_path / "out")
    before = contents(tmp_path / "out")

    def interrupted(model):
        raise KeyboardInterrupt

    monkeypatch.setattr("lmcore.ngram.exports.files.to_arpa", interrupted)
    assert compare(*texts, "--export", tmp_path / "out").exit_code > 0
    assert contents(tmp_path / "out") == before


def test_a_model_with_no_arpa_form_leaves_no_older_one_in_its_name(texts, tmp_path):
    compare("sample:toy", "--smoothers", "katz,linear", "--export", tmp_path / "out")
    run = compare(*texts, "--smoothers", "katz", "--no-end-marker", "--export", tmp_path / "out")
    assert "needs the end marker" in run.stderr
    assert [path.name for path in (tmp_path / "out").glob("*.arpa")] == ["linear.arpa"]
