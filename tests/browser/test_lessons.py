"""Each lesson opens on its evidence."""

import pytest
from playwright.sync_api import expect

from benchmarks.server import settle
from pages.teaching import course

# Its corners and its middle are on screen, and nothing else lies over them.
HIDDEN_POINTS = """evidence => {
    const box = evidence.getBoundingClientRect(), inset = 4;
    const across = [box.left + inset, (box.left + box.right) / 2, box.right - inset];
    const down = [box.top + inset, (box.top + box.bottom) / 2, box.bottom - inset];
    return across.flatMap(x => down.map(y => [x, y]))
        .filter(([x, y]) => !evidence.contains(document.elementFromPoint(x, y)));
}"""


@pytest.mark.parametrize("name", course.lessons())
def test_what_it_points_to_is_in_view_and_uncovered(server, page, name):
    lesson = course.lessons()[name]
    page.goto(f"{server.url}/{lesson.page}?lesson={name}")
    evidence = page.locator(f".st-key-{lesson.evidence}")
    expect(evidence).to_be_visible()
    settle(page)
    assert evidence.bounding_box()["height"] > 30
    assert evidence.evaluate(HIDDEN_POINTS) == []
    if "**Train**" in lesson.look:
        assert page.get_by_role("button", name="Train").evaluate(HIDDEN_POINTS) == []
    expect(page.get_by_role("alert")).to_have_count(0)


def test_next_asks_before_it_shows(server, page):
    first, second = list(course.lessons())[:2]
    page.goto(f"{server.url}/start")
    page.get_by_role("button", name=course.lessons()[first].answer, exact=True).first.click()
    banner = page.locator(".st-key-lesson")
    banner.get_by_role("button", name="Explain").click()
    expect(banner).to_contain_text("You were right")
    banner.get_by_role("button", name="Next").click()
    option = banner.get_by_role("button", name=course.lessons()[second].options[0], exact=True)
    expect(option).to_be_visible()
    assert f"lesson={first}" in page.url
    option.click()
    expect(banner).to_contain_text("You said")
    assert f"lesson={second}" in page.url


def test_on_a_phone_the_banner_leaves_the_screen_to_the_lab(server, page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{server.url}/smoothing?lesson=continuation")
    settle(page)
    assert page.get_by_test_id("stBottom").bounding_box()["height"] < 0.16 * 844
