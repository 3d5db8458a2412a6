"""The views of any vectors, the files that feed them, and the code that makes them again."""

import gzip
import shlex

import numpy as np
import pytest
from click.testing import CliRunner

from lmcore.cli import main
from lmcore.text import Upload
from lmcore.word2vec import files, load_vectors
from pages.state.own_files import Files
from pages.teaching import course
from tests.pages.smoothing import bars
from tests.pages.word2vec import chart, choose, press, run_of, said, train, upload

QUICK = {"full_speed": "true", "epochs": 3}
FOUR_WORDS = b"4 2\np 1 0\nq 4 3\nr 0 1\ns -1 0\n"


def points(app):
    return {
        item["name"]: (*item["value"], series["color"])
        for series in chart(app, "Map of")["series"]
        for item in series["data"]
    }


def test_a_trained_run_answers_every_kind_of_question(open_page):
    app = train(open_page("word2vec", tab="ask", word="king - man + woman", **QUICK))
    assert next(iter(bars(app, "nearest words"))) == "queen"
    assert "≈ **` queen `**. Your guess, ` queen `, ranks **1** of 356" in said(app)
    assert "` horse ` is the odd one out" in said(app)
    assert "king" not in bars(app, "nearest words")
    assert "king" in bars(choose(app, allow_inputs="true"), "nearest words")
    assert "Did you mean “queen”" in choose(app, word="quean").error[0].value


@pytest.mark.parametrize("view", ["pca", "tsne", "axes"])
def test_finding_a_word_moves_and_recolours_no_other_and_keeps_the_zoom(open_page, view):
    link = {"view": view, "colour": "cluster", "map_words": 12, "find": "", "zoom": 2}
    app = open_page("word2vec", tab="map", **link)
    before = points(app)
    after = points(choose(app, find="The"))
    assert after.pop("the")
    assert after == before
    assert [w["end"] - w["start"] for w in chart(app, "Map of")["dataZoom"]] == pytest.approx(
        [50] * 2
    )


def test_a_typed_list_is_mapped_between_poles_of_several_words(open_page):
    link = {"view": "axes", "left": "he man", "right": "she, woman", "map_list": "Aunt, uncle yeti"}
    app = train(open_page("word2vec", tab="map", **link, **QUICK))
    assert points(app).keys() == {"aunt", "uncle"}
    assert points(app)["uncle"][0] + 0.1 < points(app)["aunt"][0]
    assert chart(app, "Map of")["xAxis"]["name"] == "he, man  ⟷  she, woman"
    assert "No vector:] ` yeti `" in said(app)
    assert len(choose(app, view="pca3").get("plotly_chart")) == 1


def test_questions_show_their_kind_and_a_bad_file_loses_nothing(open_page):
    app = train(open_page("word2vec", tab="judge", **QUICK))
    upload(app, "A file of questions", ("t.csv", b"king,queen,paris\nking,queen,zebra\n"))
    assert "Read as triples" in said(app)
    assert [metric.value for metric in app.metric] == ["100.0%", "1 of 2 (50%)"]
    upload(app, "A file of questions", ("bad.csv", b"king\n"))
    assert "bad.csv" in app.error[0].value
    assert app.metric[1].value == "1 of 2 (50%)"


def test_an_uncertain_kind_is_asked_for_before_anything_is_scored(open_page):
    app = open_page("word2vec", tab="judge")
    upload(app, "A file of questions", ("q.csv", b"cat,dog,car,0.9\nking,queen,apple,0.7"))
    assert "Which kind of questions does ` q.csv ` hold?" in said(app)
    assert app.metric[0].label == "Analogies right"
    assert press(app, "Rated pairs").metric[0].label == "Spearman correlation"
    assert "Read as rated pairs" in said(app)


def test_a_loaded_file_is_explored_and_can_be_cut_to_its_first_words(open_page):
    app = open_page("word2vec", tab="export", min_count=999_999)  # No run can be made.
    upload(app, "A word2vec", ("v.txt.gz", gzip.compress(FOUR_WORDS)))
    assert bars(choose(app, tab="ask", word="r"), "nearest words")["q"] == "0.600"
    for tab in ("map", "judge", "export"):
        assert not choose(app, tab=tab).error
    assert list(bars(choose(app, tab="ask", word="p", first_words=2), "nearest words")) == ["q"]


def test_the_projectors_numbers_are_refused_without_their_words(open_page):
    numbers, words = ("vectors.tsv", b"1\t0\t2\n4\t3\t1\n"), ("metadata.tsv", b"p\nq\n")
    app = upload(open_page("word2vec", tab="export"), "A word2vec", numbers)
    assert "vectors.tsv" in app.error[0].value
    assert "359 words" in said(app)
    assert "2 words of 3 dimensions" in said(upload(app, "A word2vec", words, numbers))


def test_an_encoding_belongs_to_the_file_that_it_was_named_for(open_page, tmp_path, monkeypatch):
    accented = "2 2\ncafé 1 0\nthé 1 1\n".encode()
    damaged = b"2 2\n" + b"".join(
        word + b" " + np.float32([1, 2]).tobytes() + b"\n" for word in (b"caf\xe9s", b"th\xe9s")
    )
    (tmp_path / "v.txt").write_bytes(accented)
    monkeypatch.setattr(course, "vectors_files", lambda: {"course.tea": tmp_path / "v.txt"})

    def nearest(word, **link):
        return list(bars(choose(app, tab="ask", word=word, **link), "nearest words"))

    app = upload(open_page("word2vec", tab="export"), "A word2vec", ("old.bin", damaged))
    assert "Name the file's encoding" in app.error[0].value
    app.selectbox(key="word2vec.vectors_encoding").select("windows-1252").run()
    assert "encoding='windows-1252'" in app.code[0].value
    assert nearest("cafés") == ["thés"]
    assert nearest("café", vectors="course.tea") == ["thé"]
    upload(choose(app, tab="export"), "A word2vec", ("new.txt", accented))
    assert app.selectbox(key="word2vec.vectors_encoding").value is None
    assert nearest("café") == ["thé"]


def test_a_courses_vectors_and_questions_open_from_a_link(open_page, tmp_path, monkeypatch):
    (tmp_path / "v.txt").write_bytes(FOUR_WORDS)
    (tmp_path / "q.txt").write_bytes(b"p q r\np s q\n")
    monkeypatch.setattr(course, "vectors_files", lambda: {"course.v": tmp_path / "v.txt"})
    monkeypatch.setattr(course, "question_files", lambda: {"course.q": tmp_path / "q.txt"})
    app = open_page("word2vec", tab="judge", vectors="course.v", questions="course.q")
    assert app.metric[0].value == "50.0%"


@pytest.mark.parametrize("link", [{"vectors": "run2"}, {"vectors": "file"}, {"questions": "file"}])
def test_a_link_says_what_did_not_travel(open_page, link):
    assert "travel" in open_page("word2vec", tab="judge", **link).warning[0].value


def test_each_file_of_vectors_asks_for_about_the_memory_that_it_takes(open_page, monkeypatch):
    shares = {}

    def measure(label, name, make, size=0):
        shares[name] = size / len(b"".join(make()))

    monkeypatch.setattr("pages.parts.panels.download", measure)
    train(open_page("word2vec", tab="export", **QUICK))
    assert all(0.9 < shares[f"vectors.{kind}"] < 1.5 for kind in ("txt", "bin", "tsv"))


@pytest.fixture
def check_the_code(tmp_path, monkeypatch):
    """Runs the code under Export, and compares its vectors with those that the page would save."""
    offered = {}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "pages.parts.panels.download", lambda _, name, make, size=0: offered.update({name: make})
    )

    def check(app, has_command=True):
        offered.clear()
        python, *command = (block.value for block in choose(app, tab="export").code)
        shown = b"".join(offered.pop("vectors.txt")())
        for name, make in offered.items():
            (tmp_path / name).write_bytes(b"".join(make()))
        namespace = {}
        exec(python, namespace)
        assert b"".join(files.to_text(namespace["vectors"])) == shown
        assert len(command) == has_command
        for line in command:
            assert CliRunner().invoke(main, shlex.split(line)[1:]).exit_code == 0
            assert np.array_equal(load_vectors("vectors.txt").matrix, load_vectors(shown).matrix)

    return check


@pytest.mark.parametrize(
    "link",
    [
        {"epochs": 2},
        {"preset": "classic", "dim": 20, "seed": 7, "sample": "tales", "lowercase": "false"},
        {"method": "cbow", "objective": "hierarchical", "sample": "french"},
        {"text": "The cat sat on the mat. The dog sat on the log."},
        {"vectors": "counted", "count_dim": 7, "count_weighting": "tfidf", "sample": "french"},
    ],
)
def test_the_notebook_and_the_command_give_the_pages_vectors(open_page, check_the_code, link):
    check_the_code(train(open_page("word2vec", full_speed="true", **link)))


def test_the_code_gives_a_paused_a_held_out_a_kept_and_a_loaded_space(
    open_page, check_the_code, tmp_path
):
    app = open_page("word2vec", sample="french", **QUICK)
    run_of(app).train_to(1_234)
    check_the_code(app, has_command=False)
    train(app)
    train(choose(app, held_out="true", sample="tales"))
    check_the_code(app, has_command=False)
    check_the_code(choose(app, vectors="run1"))
    (tmp_path / "v.txt").write_bytes(FOUR_WORDS)
    upload(choose(app, first_words=3), "A word2vec", ("v.txt", FOUR_WORDS))
    check_the_code(app, has_command=False)


def test_the_code_needs_no_test_text(open_page, check_the_code):
    app = train(open_page("word2vec", sample="french", **QUICK))
    app.session_state["texts"].test.kept = Files((Upload("test.txt", b"Le roi dort."),))
    choose(app, own_test="true")
    assert "Test text" in said(app)
    check_the_code(app)
