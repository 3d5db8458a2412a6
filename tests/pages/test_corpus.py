import shlex
from urllib.error import URLError

import nltk
import pytest
from click.testing import CliRunner

from lmcore import ngram
from lmcore.cli import main
from lmcore.text import SAMPLES, load_sample

TABS = ["zipf", "growth", "top", "unseen", "reproduce"]
CATS = b"The cat sat. The cat ran. A dog sat."
PAIRS = b"english,french\nthe cat sat,le chat dort bien\n"


def upload(app, name, content):
    app.file_uploader[0].upload(name, content).run()
    assert not app.exception
    return app


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception


def paste(app, text, button="Use as the corpus"):
    if not app.text_area:
        press(app, "Paste text")
    app.text_area(key="pasted").set_value(text)
    press(app, button)


def totals(app):
    """Sentences, tokens, types, and types seen once."""
    return [int(metric.value.replace(",", "")) for metric in app.metric]


def words(app):
    return " ".join(part.value for part in [*app.markdown, *app.caption, *app.error])


def test_it_opens_on_the_tales(open_page):
    app = open_page("corpus")
    assert totals(app)[1] == load_sample("tales").token_count
    assert app.text[0].value == "The Miller Who Owed the River"
    assert "` the ` ` miller ` ` who `" in words(app)


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("tab", TABS[:4])
def test_every_chart_of_every_sample(open_page, sample, tab):
    app = open_page("corpus", sample=sample, tab=tab)
    assert not app.error
    assert len(app.get("echarts_chart") + app.get("bidi_component")) == 1


@pytest.mark.parametrize("tab", TABS)
def test_a_text_of_one_word(open_page, tab):
    app = open_page("corpus", tab=tab)
    paste(app, "Hello")
    assert totals(app) == [1, 1, 1, 1]
    assert ("too few to split" in words(app)) == (tab == "unseen")


def test_an_upload_survives_page_switches_and_stays_private(open_page):
    app = upload(open_page("corpus"), "cats.txt", CATS)
    assert totals(app) == [3, 9, 6, 3]
    for page in ("lessons", "smoothing", "corpus"):
        app.switch_page(f"../../pages/{page}.py").run()
    assert totals(app) == [3, 9, 6, 3]
    assert "cats.txt" not in str(open_page("corpus").selectbox(key="sample").options)

    app.selectbox(key="sample").set_value("toy").run()
    assert totals(app)[0] == 8
    app.selectbox(key="sample").set_value("own").run()
    assert totals(app) == [3, 9, 6, 3]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.txt", b"", "empty"), ("a.txt", b"?!", "punctuation"), ("a.docx", b"PK", "damaged")],
)
def test_a_refusal_leaves_the_last_corpus_loaded(open_page, name, content, cause):
    app = upload(upload(open_page("corpus"), "cats.txt", CATS), name, content)
    (error,) = app.error
    assert cause in error.value
    assert totals(app) == [3, 9, 6, 3]


def test_an_unclear_column_is_asked_for_and_can_be_overruled(open_page):
    app = upload(open_page("corpus"), "pairs.csv", PAIRS)
    question = next(box for box in app.radio if box.label.startswith("Which column"))
    assert question.options == ["english: the cat sat", "french: le chat dort bien"]
    question.set_value("french").run()
    assert totals(app)[1] == 4
    press(app, "Overrule")
    app.selectbox(key="corpus.file column").set_value("english").run()
    assert totals(app)[1] == 3
    assert totals(upload(app, "other.csv", b"id,review\n1,a fine cat sat here\n"))[1] == 5


def test_preparation_applies_to_typed_text_too(open_page):
    app = open_page("corpus", lemmatize="dictionary", **{"try": "The mice were running."})
    assert "` the ` ` mouse ` ` be ` ` run `" in words(app)
    app.switch_page("../../pages/smoothing.py").run()
    assert any("can't be compared" in part.help for part in app.markdown)


def test_a_preparation_that_cannot_work_can_be_undone(open_page):
    app = open_page("corpus", sample="chinese", lemmatize="stem")
    assert "not available for Chinese" in app.error[0].value
    press(app, "Prepare")
    app.selectbox(key="lemmatize").set_value("none").run()
    assert not app.error
    assert totals(app)[1] == load_sample("chinese").token_count


def test_a_test_text_gives_the_unseen_share(open_page):
    app = upload(open_page("corpus", tab="unseen"), "cats.txt", CATS)
    paste(app, "THE DOG SAT.", "Use as the test text")
    assert "In your test text, 25.0% of the 2-grams" in words(app)  # only "the dog", of four
    press(app, "Test text")
    press(app, "Remove test text")
    assert "your test text" not in words(app)


def test_the_recipe_gives_the_pages_numbers(open_page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-my cats.txt").write_bytes(CATS)
    (tmp_path / "pasted_test.txt").write_text("A cat.", encoding="utf-8")
    app = open_page("corpus", tab="reproduce", lowercase="false", punctuation="true")
    paste(upload(app, "-my cats.txt", CATS), "A cat.", "Use as the test text")
    python, command = (block.value for block in app.code)
    assert totals(app)[:3] == [3, 12, 7]

    exec(python, {})
    assert "3 sentences, 12 tokens, 7 types" in capsys.readouterr().out
    printed = CliRunner().invoke(main, shlex.split(command)[1:]).stdout
    assert printed == "The cat sat .\nThe cat ran .\nA dog sat .\n"


def test_a_link_opens_an_installed_library_corpus(open_page, data, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(data / "nltk_data")])
    app = open_page("corpus", sample="carroll-alice")
    assert totals(app)[1] == pytest.approx(27_000, rel=0.04)
    assert "Lewis Carroll. From Project Gutenberg; public domain" in words(app)


def test_a_download_waits_for_a_click_and_may_fail(open_page, tmp_path, monkeypatch):
    asked = []

    def urlopen(url, **_):
        asked.append(url)
        raise URLError("no route")

    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setattr(nltk.downloader, "urlopen", urlopen)
    app = open_page("corpus", sample="brown")
    assert not asked
    press(app, "Download")
    assert "can't be reached" in app.error[0].value
    assert totals(app)[1] == load_sample("tales").token_count


@pytest.mark.parametrize("highest", [1, 3])
def test_every_count_keeps_within_the_servers_budget(open_page, monkeypatch, highest):
    limit = ngram.peak_bytes(load_sample("tales"), highest)
    open_page("corpus")
    monkeypatch.setattr("pages.server.memory.largest_job", lambda: limit)
    app = open_page("corpus", tab="unseen")
    assert not app.error
    assert any(f"orders above {highest} would need" in note.value for note in app.caption)
    assert "over the limit" in open_page("corpus", tab="top", order=5).error[0].value


def test_a_damaged_file_is_refused_until_its_encoding_is_named(open_page):
    content = "Le café était fermé.\nL'été est là.\n".encode() * 20 + b"Un \xff chat.\n"
    app = upload(open_page("corpus"), "book.txt", content)
    assert "line 41" in app.error[0].value.lower()
    next(box for box in app.selectbox if "anyway" in box.label).set_value("utf-8").run()
    assert not app.error
    assert app.text[0].value == "Le café était fermé."
    assert "replaced" in words(app)


def test_what_was_left_out_is_on_the_page(open_page):
    records = b'{"text": "The cat sat here."}\n{"id": 2}\n{"text": "A dog sat there."}\n'
    app = upload(open_page("corpus"), "posts.jsonl", records)
    assert any("1 row" in note.value for note in app.caption)


def test_the_preview_holds_all_of_the_toy(open_page):
    assert len(open_page("corpus", sample="toy").text) == 8
