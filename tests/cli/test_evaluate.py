import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from lmcore.cli import main

FAN = "4 2\np 1 0\nq 4 3\nr 3 4\ns 0 1\n"  # cosines with p: 0.8, 0.6, 0


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(questions, *options, vectors=FAN):
        Path("vectors.txt").write_text(vectors, encoding="utf-8")
        Path("questions.csv").write_text(questions, encoding="utf-8")
        arguments = ["evaluate", "vectors.txt", "questions.csv", *options]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def test_json_has_the_kind_the_score_and_the_coverage(evaluate):
    run = evaluate("p,q,9\np,r,1\np,s,5\np,zebra,7", "--json")
    assert json.loads(run.stdout) == {
        "kind": "pairs",
        "score": pytest.approx(0.5),
        "covered": 3,
        "total": 4,
    }
    assert "rated pairs: 4" in run.stderr


def test_no_score_is_null(evaluate):
    assert json.loads(evaluate("cat dog car", "--json").stdout)["score"] is None


def test_sections_are_listed(evaluate):
    assert "  fans: 1 right of 2 asked" in evaluate(": fans\np q r\np s r").stdout


def test_an_unclear_kind_is_asked_for(evaluate):
    refused = evaluate("p,q,s,0.9")
    assert refused.exit_code
    assert "--kind pairs or --kind triples" in refused.stderr
    assert "Triples right: 100.0%" in evaluate("p,q,s,0.9", "--kind", "triples").stdout


def test_first_leaves_later_words_out(evaluate):
    assert "Asked: 1 of 2" in evaluate("p q r\np q s", "--first", "3").stdout


def test_a_refusal_names_its_file(evaluate):
    assert "vectors.txt: The file has numbers but" in evaluate("p q r", vectors="0.1\t0.2\n").stderr
