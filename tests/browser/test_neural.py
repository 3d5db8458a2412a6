import re

from playwright.sync_api import expect

from benchmarks.server import PROJECTOR, settle


def choose(page, *names):
    for name in names:
        page.get_by_role("radio", name=name, exact=True).click()


def test_the_race_is_watched_on_one_screen_and_its_vectors_go_to_the_other_lab(server, page):
    page.goto(f"{server.url}/neural")
    verdict = page.locator(".st-key-verdict")
    expect(verdict).to_contain_text("Untrained")
    page.get_by_role("button", name="Train").click()
    expect(verdict).to_contain_text("The network is at")
    expect(verdict).to_contain_text("The network wins")
    settle(page)
    for key in "race", "network_map":
        box = page.locator(f".st-key-{key}").bounding_box()
        assert box["height"] > 350 and box["y"] + box["height"] < PROJECTOR["height"]

    choose(page, "Why", "An unseen pair")
    example = page.get_by_role("radio", name="→").nth(1)
    word = example.inner_text().split("→")[1].strip()
    example.click()
    expect(page.get_by_role("textbox", name="Word w")).to_have_value(word)
    expect(page.locator(".st-key-similar")).to_contain_text("never saw")

    choose(page, "Export")
    page.get_by_role("button", name="Query them").click()
    expect(page.get_by_role("combobox", name="Vectors")).to_have_value(re.compile("^Neural model"))
    assert "/word2vec" in page.url and "vectors=neural" in page.url
    page.get_by_role("link", name="Neural").click()
    expect(page.get_by_role("button", name="Replay")).to_be_visible()


def test_a_lessons_evidence_follows_the_race_without_another_click(server, page):
    page.goto(f"{server.url}/neural?lesson=mixture")
    page.get_by_role("button", name="Train").click()
    evidence = page.locator(".st-key-mixture")
    expect(evidence).to_contain_text("The mixture beats both of its parts")
    settle(page)
    box, banner = evidence.bounding_box(), page.locator(".st-key-lesson").bounding_box()
    assert box["y"] + box["height"] <= banner["y"]
