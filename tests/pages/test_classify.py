import shlex

import pytest
from click.testing import CliRunner

from lmcore import ngram
from lmcore.cli import main
from lmcore.text import load_sample
from tests.pages.smoothing import bars, figure


def test_the_labelled_sample_shows_the_librarys_accuracy(open_page):
    app = open_page("smoothing", sample="reviews", tab="classify", smoothers="katz")
    texts = ngram.split_classes(ngram.classes_of(load_sample("reviews")))
    accuracy = ngram.compare_classifiers(*texts, smoothers=["katz"]).accuracy("katz")
    assert bars(app, "accuracy") == {"katz": f"{accuracy:.1%}"}
    assert not app.error


@pytest.mark.parametrize("sample", ["toy", "tales", "small_world", "french", "chinese"])
def test_a_sample_with_no_classes_is_told_from_another(open_page, sample):
    app = open_page("smoothing", sample=sample, tab="classify", smoothers="add_one")
    assert "test sentences" in figure(app, "accuracy").text_content()
    assert not app.error


@pytest.mark.parametrize(
    "link",
    [
        {"sample": "reviews", "order": 1, "priors": "documents", "test_share": 0.3, "seed": 4},
        {"sample": "tales", "against": "french,chinese", "unit": "characters", "min_count": 2},
    ],
)
def test_the_code_shown_gives_the_pages_numbers(open_page, capsys, link):
    app = open_page("smoothing", tab="classify", smoothers="add_one,kneser_ney", **link)
    python, command = (block.value for block in app.code)
    exec(python, {})
    table = capsys.readouterr().out
    assert CliRunner().invoke(main, shlex.split(command)[1:]).stdout.startswith(table)
    assert bars(app, "accuracy") == dict(line.split()[:2] for line in table.splitlines()[1:])


def test_a_document_with_no_word_leaves_the_accuracies_on_screen(open_page):
    app = open_page("smoothing", sample="reviews", tab="classify", document="?!")
    assert "no word in that" in app.error[0].value
    assert "Accuracy on 16" in figure(app, "accuracy").text_content()


def test_a_document_number_from_a_larger_text_opens_the_last(open_page):
    app = open_page("smoothing", sample="reviews", tab="classify", held_out=900)
    assert app.number_input(key="smoothing.held_out").value == 16
    assert not app.warning
