"""Opening and closing lessons. Each one's claim is checked in its own lab's tests."""

import re
from urllib.parse import parse_qsl

import pytest

from lmcore.paths import HOME
from pages.teaching import course

LESSONS = course.lessons()
GUIDE = (HOME / "docs/teaching.md").read_text(encoding="utf-8")
FIRST_TEN = (
    "zero overpaying held_out continuation order clusters analogies subsampling negatives rate"
)


def begin(app, name):
    app.switch_page("../../pages/lessons.py").run()
    app.button(key=f"{name}: {LESSONS[name].answer}").click().run()


@pytest.mark.parametrize("name", dict.fromkeys([*FIRST_TEN.split(), *LESSONS]))
def test_a_name_alone_opens_the_lesson_from_any_page(open_page, name):
    app = open_page("lessons", lesson=name)
    assert not (app.error or app.warning)
    choices = app.session_state["choices"]
    assert choices.page == LESSONS[name].page
    assert choices.address == LESSONS[name].link | {"lesson": name}
    assert LESSONS[name].question in app.bottom.markdown[0].value


def test_a_whole_address_without_a_panel_opens_on_the_lessons_own(open_page):
    app = open_page("smoothing", lesson="continuation", sample="toy", history="cook", word="kong")
    assert app.session_state["choices"].get("tab") == "continuation"


def test_a_name_that_is_no_lessons_gets_a_note(open_page):
    assert "lesson=nope was left out" in open_page("smoothing", lesson="nope").warning[0].value


def test_the_teachers_guide_lists_every_lesson():
    assert re.findall(r"^\| `(\w+)` \|", GUIDE, re.MULTILINE) == list(LESSONS)


@pytest.mark.parametrize(("page", "query"), re.findall(r"8501/(\w+)\?([^\s)]+)", GUIDE))
def test_a_link_in_the_teachers_guide_opens(open_page, page, query):
    app = open_page(page, **dict(parse_qsl(query)))
    assert not (app.warning or app.error)


def test_a_lessons_bad_settings_end_with_it(open_page):
    app = open_page("word2vec", seed=7)
    begin(app, "negatives")
    assert app.session_state["choices"].get("seed") is None
    app.switch_page("../../pages/lessons.py").run()
    app.switch_page("../../pages/word2vec.py").run()
    assert app.session_state["choices"].address == {"seed": "7"}


def test_choosing_another_text_closes_the_lesson(open_page):
    app = open_page("smoothing", lesson="zero")
    app.selectbox(key="sample").set_value("french").run()
    assert app.session_state["choices"].address == {"sample": "french"}
