"""A teacher's folder: what it adds for everyone, and how its mistakes are reported."""

import pytest

from lmcore import LabError
from lmcore.paths import HOME
from pages.server import reading
from pages.server.results import results
from pages.teaching import course
from pages.teaching.labs import LABS

LESSON = """\
[first]
title = "Cats"
page = "smoothing"
link = { sample = "course.week_1", order = 3, end_marker = false }
question = "How many cats?"
options = ["One", "Two"]
answer = "Two"
look = "Count them."
explanation = "There are two."
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    def forget():
        results.forget(None)
        for remembered in (course._folder, course._entries, course.own_lessons, course.lessons):
            remembered.cache_clear()

    folder = tmp_path / "course"
    (folder / "texts" / "authors").mkdir(parents=True)
    files = {
        "lessons.toml": LESSON,
        "texts/week_1.txt": "The cat sat. The cat ran. A dog sat.",
        "texts/.DS_Store": "",
        "texts/authors/first.txt": "One fish swam.",
        "texts/authors/second.txt": "Two birds flew.",
        "../secret.txt": "Not for students.",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    monkeypatch.setenv("LMCORE_COURSE", str(folder))
    forget()
    yield folder
    forget()


def test_the_guides_lesson_is_sound(folder):
    guide = (HOME / "docs/teaching.md").read_text(encoding="utf-8")
    (folder / "lessons.toml").write_text(guide.split("```toml")[1].split("```")[0], "utf-8")
    assert list(course.own_lessons()) == ["course.trigrams"]


@pytest.mark.parametrize("page", LABS)
def test_a_lesson_may_name_just_the_panels_that_its_page_has(open_page, page):
    note = open_page(page, sample="toy", tab="none").warning[0].value
    assert note.endswith(f"{LABS[page].rules()['tab'].requirement}.")


def shown(app):
    return reading.read(app.session_state["texts"].shown)


def test_a_link_opens_its_text_and_a_folder_is_one_text(folder, open_page):
    assert shown(open_page("corpus", sample="course.week_1")).corpus.token_count == 9
    app = open_page("corpus", sample="course.authors", tab="reproduce")
    assert shown(app).corpus.token_count == 6
    assert "'authors/first.txt', 'authors/second.txt'" in app.code[0].value


def test_its_lesson_is_on_the_start_page_and_opens_by_name(folder, open_page):
    assert open_page("lessons").button(key="course.first: Two")
    app = open_page("smoothing", lesson="course.first")
    assert not (app.warning or app.error)
    assert shown(app).title == "week 1"
    assert app.session_state["choices"].get("end_marker") == "false"


@pytest.mark.parametrize("name", ["course.../secret", "../secret.txt", "course.secret"])
def test_a_link_reaches_nothing_else(folder, open_page, name):
    app = open_page("corpus", sample=name)
    assert "was left out" in app.warning[0].value
    assert shown(app).sample == "tales"


@pytest.mark.parametrize("place", ["texts/notes.txt", "texts/authors/third.txt"])
def test_a_file_link_that_leaves_the_folder_is_refused(folder, place):
    (folder / place).symlink_to(folder.parent / "secret.txt")
    with pytest.raises(LabError, match="leaves the course folder"):
        course.check()


@pytest.mark.parametrize(
    ("right", "wrong", "report"),
    [
        ('"Cats"', '"Cats', r"line 2"),
        ("title", "tittle", r"line 2, \[first\]: a lesson has no tittle"),
        ('look = "Count them."', "", r"line 1, \[first\]: look is missing"),
        ('"smoothing"', '"smooth"', r"line 3, .* one of smoothing, word2vec"),
        ("week_1", "week_2", r"line 4, .* course\.week_1"),
        ("order = 3", "order = 30", r"line 4, .* order is wrong"),
        ("order = 3", 'tab = "heatmap"', r"line 4, .* tab is wrong"),
        ('["One", "Two"]', '"One, Two"', r"line 6, .* must be a \[list\]"),
        ('answer = "Two"', 'answer = "two"', r"line 7, .* one of the options"),
    ],
)
def test_a_mistake_is_reported_with_its_place(folder, right, wrong, report):
    (folder / "lessons.toml").write_text(LESSON.replace(right, wrong), encoding="utf-8")
    with pytest.raises(LabError, match=rf"lessons\.toml.*{report}"):
        course.check()
