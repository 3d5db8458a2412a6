import csv

import pytest
from hypothesis import HealthCheck, given, settings

from lmcore import LabError
from lmcore.ngram import ALL, Model, NgramSettings, compare, export, fit, to_arpa
from lmcore.output import write_whole
from lmcore.text import Preparation, load_sample
from tests.corpora import any_settings, corpus, tiny_corpora


def check_with_kenlm(train, test, ngram_settings, folder):
    kenlm = pytest.importorskip("kenlm")
    quiet = kenlm.Config()
    quiet.show_progress = False
    comparison = compare(train, test, ngram_settings, set(ALL) - {"interpolation"})
    for name, score in comparison.scores.items():
        write_whole(folder / "model.arpa", to_arpa(comparison.models[name]))
        model = kenlm.Model(str(folder / "model.arpa"), quiet)
        scores = [one for words in test.sentences() for one in model.full_scores(" ".join(words))]
        log10 = sum(p for p, _, unknown in scores if ngram_settings.unknown_word or not unknown)
        assert 10 ** (-log10 / score.tokens) == pytest.approx(score.perplexity, rel=1e-4), name


@pytest.mark.parametrize("order", [2, 3, 4, 5])
def test_kenlm_reproduces_our_perplexity(tales, order, tmp_path):
    check_with_kenlm(*tales, NgramSettings(order=order), tmp_path)


def test_kenlm_reads_a_character_model(tmp_path):
    letters = load_sample("french", Preparation(unit="characters", punctuation=True))
    check_with_kenlm(*letters.split(0.1, 1), NgramSettings(order=4, min_count=3), tmp_path)


def fits_arpa(ngram_settings):
    return ngram_settings.order > 1 and ngram_settings.end_marker


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(tiny_corpora(), tiny_corpora(("a", "b", "z")), any_settings.filter(fits_arpa))
def test_kenlm_agrees_on_tiny_corpora(tmp_path, train, test, ngram_settings):
    check_with_kenlm(train, test, ngram_settings, tmp_path)


class Shifted(Model):
    def formula(self, cells, lower):
        return (self.count(cells) / self.total(cells) + lower + 1 / self.V) / 3


@pytest.mark.parametrize(
    ("smoother", "changes", "cause"),
    [
        ("mle", {}, "zero"),
        ("interpolation", {}, "not a back-off model"),
        ("stupid_backoff", {}, "not probabilities"),
        ("katz", {"end_marker": False}, "end marker"),
        (Shifted, {}, "no multiple"),
    ],
)
def test_what_the_format_cannot_express_is_refused(smoother, changes, cause):
    with pytest.raises(LabError, match=cause):
        to_arpa(fit(corpus("a b"), smoother, NgramSettings(**changes)))


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_small_matrix_is_whole_exact_and_safe_in_a_spreadsheet(tmp_path):
    text = corpus("=1+1 b / b")
    export(compare(text, text, smoothers=["mle", "add_one"]), tmp_path)
    names = {"results.csv", "vocabulary.csv", "mle.csv", "add_one.csv", "add_one.arpa"}
    assert {path.name for path in tmp_path.iterdir()} == names
    header, *rows = read(tmp_path / "add_one.csv")
    assert header == ["history", "<unk>", "</s>", "b", "'=1+1"]
    assert [row[0] for row in rows] == ["b", "'=1+1", "<s>"]
    assert list(map(float, rows[0][1:])) == [1 / 6, 3 / 6, 1 / 6, 1 / 6]
    assert read(tmp_path / "vocabulary.csv")[3:5] == [["2", "b", "2"], ["3", "'=1+1", "1"]]
    assert float(read(tmp_path / "results.csv")[1][4]) == -2  # a number, though it starts with "-"


@pytest.mark.parametrize(("order", "rows"), [(1, [""]), (3, ["<s>", "a b", "<s> a"])])
def test_the_rows_of_a_whole_matrix_are_the_full_histories(order, rows, tmp_path):
    export(compare(corpus("a b"), corpus("a"), NgramSettings(order=order), ["katz"]), tmp_path)
    assert [row[0] for row in read(tmp_path / "katz.csv")[1:]] == rows


def test_a_large_matrix_is_cut_to_a_block(tales, tmp_path):
    export(compare(*tales, smoothers=["katz"]), tmp_path)
    assert len(read(tmp_path / "katz.csv")) == 1 + 31
