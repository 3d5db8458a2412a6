"""The views for counting, bias and two spaces, and Google's vectors."""

import pytest

from lmcore.word2vec import pretrained
from pages.server.results import results


def text_of(app):
    return " ".join(element.value for element in [*app.markdown, *app.latex, *app.error])


def test_counting_opens_on_a_cells_working(open_page):
    app = open_page(
        "word2vec", tab="counting", sample="toy", count_words="hong", count_columns="kong"
    )
    assert r"\mathrm{PPMI}(w, c) = " in text_of(app)
    assert "` hong ` and *c* is ` kong `" in text_of(app)


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ({"count_open": "cosine,0,2"}, "after step 3"),
        ({"count_open": "cell,9,9", "count_weighting": "tfidf"}, "tf-idf"),
        ({"count_contexts": "sentences", "count_columns": "2"}, "sentence 2"),
        ({"count_contexts": "sentences", "count_columns": "0"}, "type numbers from 1 to 8"),
        ({"count_contexts": "documents"}, "only one document"),
        ({"count_words": "zebra"}, "does not occur"),
        ({"count_words": ""}, "at least one word"),
    ],
)
def test_counting_follows_its_link(open_page, link, shown):
    assert shown in text_of(open_page("word2vec", tab="counting", sample="toy", **link))


def test_the_slider_sets_the_dimensions_of_the_counted_vectors_in_other_views(open_page):
    app = open_page("word2vec", tab="bias", sample="workplace", vectors="counted", count_dim=7)
    assert "PPMI, 7 dimensions" in text_of(app)


def test_bias_names_the_words_left_out_and_what_it_does_not_show(open_page):
    app = open_page(
        "word2vec", tab="bias", sample="workplace", vectors="counted", bias_x="nurse *yeti*"
    )
    assert "left out:] ` *yeti* `" in text_of(app)
    assert "says nothing of what is true of people" in text_of(app)


def test_two_seeds_move_by_just_the_seeds_amount(open_page):
    app = open_page("word2vec", tab="spaces", sample="workplace", second_space="next_seed")
    sentence = next(m.value for m in app.markdown if "median word" in m.value)
    moved, by_seed = sentence.split("**")[1::2]
    assert moved == by_seed != "0.00"


def test_googles_vectors_are_offered_for_download_and_then_loaded_once(
    open_page, tmp_path, monkeypatch
):
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    app = open_page("word2vec", tab="bias", vectors="google")
    assert any(button.label.startswith("Download (about") for button in app.button)

    folder = tmp_path / "models/word2vec_sample"
    folder.mkdir(parents=True)
    rows = "4 2\nnurse 4 3\npilot 3 4\nshe 1 0\nhe 0 1\n"
    (folder / pretrained.GOOGLE_NEWS.file).write_text(rows, encoding="utf-8")
    assert "effect size is **1.41**" in text_of(open_page("word2vec", tab="bias", vectors="google"))
    (folder / pretrained.GOOGLE_NEWS.file).unlink()
    assert "effect size is **1.41**" in text_of(open_page("word2vec", tab="bias", vectors="google"))
    results.forget(None)


def test_both_spaces_can_be_chosen_when_the_first_is_refused(open_page):
    app = open_page("word2vec", tab="spaces", preset="diverge")
    assert "Training diverged" in text_of(app)
    assert {"First space", "Second space"} <= {box.label for box in app.selectbox}


def test_a_word_typed_for_vectors_of_characters_is_counted_in_characters(open_page):
    app = open_page("word2vec", tab="ask", sample="toy", unit="characters", word="hong")
    assert "is 4 characters here" in text_of(app)


def test_two_spaces_offers_one_download_when_both_need_it(open_page, tmp_path, monkeypatch):
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    app = open_page("word2vec", tab="spaces", first_space="google", second_space="google")
    assert sum(button.label.startswith("Download") for button in app.button) == 1
