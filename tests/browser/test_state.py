"""A user who changes their mind, goes back and reloads loses nothing, or is told what went."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.server import serve, settle, upload

CATS = ("cats.txt", b"The cat sat. The cat ran. A dog sat.")
PAIRS = ("pairs.csv", b"english,french\nthe cat sat,le chat dort bien\n")


def expect_tokens(page, count):
    expect(page.get_by_test_id("stMetricValue").nth(1)).to_have_text(count)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).click()
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).fill(option)
    press(page, option, "option")


def add_test_text(page, name, content):
    press(page, "Test text")
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator(".st-key-drawer input[type=file]").set_input_files(file)
    expect(page.get_by_text(f"Test on {name}")).to_be_visible()


def test_an_overruling_outlasts_a_look_at_a_sample(server, page):
    page.goto(f"{server.url}/corpus")
    upload(page, PAIRS)
    page.get_by_text("english: the cat sat").click()
    expect_tokens(page, "3")
    press(page, "Overrule")
    choose(page, "Text column", "french")
    expect_tokens(page, "4")
    choose(page, "Corpus", "English tales")
    expect_tokens(page, "26,450")
    choose(page, "Corpus", "Yours: pairs.csv")
    expect_tokens(page, "4")


def test_a_second_upload_is_named_and_outlasts_the_next_click(server, page):
    page.goto(f"{server.url}/corpus")
    upload(page, CATS)
    upload(page, ("dogs.txt", b"A dog ran. A dog sat."))
    press(page, "Growth", "radio")
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("Yours: dogs.txt")
    expect_tokens(page, "6")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_overruling_belongs_to_one_file(server, page):
    page.goto(f"{server.url}/corpus")
    upload(page, ("old.txt", "Le café est fermé cet été.".encode("mac-roman")))
    add_test_text(page, "new.txt", "Le thé est très chaud.".encode())
    press(page, "Overrule")
    choose(page, "Encoding", "mac-roman")
    expect(page.get_by_text("Le café est fermé cet été.")).to_be_visible()
    choose(page, "File", "Test: new.txt")
    expect(page.get_by_text("Le thé est très chaud.")).to_be_visible()


def test_a_lesson_leaves_everything_as_it_was(server, page):
    page.goto(f"{server.url}/corpus?lowercase=false")
    upload(page, CATS)
    add_test_text(page, "test.txt", b"The dog ran.")
    press(page, "Smoothing", "link")
    page.get_by_role("radio", name="3", exact=True).click()
    settle(page)
    before = page.url
    press(page, "Start", "link")
    page.get_by_text("Add-one overpays").click()
    press(page, "Over 80%")
    assert "sample=tales" in page.url
    press(page, "Close")
    assert page.url == before
    assert all(part in before for part in ("=own", "lowercase=false", "own_test=", "order=3"))
    expect(page.get_by_role("radio", name="3", exact=True)).to_be_checked()
    expect(page.get_by_test_id("stAlertContentWarning")).to_have_count(0)


def test_back_undoes_one_change_and_the_next_click_does_not_bring_it_back(server, page):
    page.goto(f"{server.url}/corpus")
    press(page, "Characters", "radio")
    page.go_back()
    expect_tokens(page, "26,450")
    press(page, "Growth", "radio")
    expect_tokens(page, "26,450")
    page.go_back()
    page.go_back()
    assert page.url == "about:blank"


def test_back_from_another_page_finds_this_one_as_it_was_left(server, page):
    page.goto(f"{server.url}/word2vec?preset=classic")
    press(page, "Smoothing", "link")
    press(page, "4", "radio")
    address = page.url
    press(page, "word2vec", "link")
    page.go_back()
    expect(page).to_have_url(address)
    expect(page.get_by_role("radio", name="4")).to_be_checked()
    page.go_forward()
    expect(page.get_by_role("combobox", name="Preset")).to_have_value(re.compile("Classic"))


def test_back_from_a_lesson_leads_to_the_start_page(server, page):
    page.goto(server.url)
    press(page, "All four times")
    expect(page.get_by_role("button", name="Explain")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Language Model Lab")).to_be_visible()


def test_the_corpus_pages_text_goes_on_to_a_lab(server, page):
    page.goto(f"{server.url}/corpus")
    press(page, "Growth", "radio")
    press(page, "word2vec", "link")
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("English tales")


def test_a_reload_says_what_did_not_travel(server, page):
    page.goto(f"{server.url}/corpus")
    upload(page, CATS)
    add_test_text(page, "test.txt", b"The dog ran.")
    page.reload()
    for what in ("someone's own text", "a separate test text"):
        expect(page.get_by_text(f"This link was made with {what}")).to_be_in_viewport()


def test_a_pasted_text_travels_only_when_asked_to(server, page):
    page.goto(f"{server.url}/corpus")
    press(page, "Paste text")
    page.get_by_role("textbox", name="Your text").fill("Fish & chips, 100% hot.\nÉté = summer")
    press(page, "Use as the corpus")
    expect_tokens(page, "6")
    assert "chips" not in page.url
    press(page, "Put it in the link")
    page.reload()
    expect_tokens(page, "6")
    expect(page.get_by_text("Été = summer")).to_be_visible()


@pytest.mark.parametrize("sizes", [[800_000] * 4, [600_000] * 2], ids=["far over", "just over"])
def test_the_upload_limit_is_for_all_the_files_together(page, sizes):
    with serve(["--server.maxUploadSize=1"]) as server:
        page.goto(f"{server.url}/corpus")
        upload(page, *[(f"{n}.txt", b"A cat. " * (size // 7)) for n, size in enumerate(sizes)])
        expect(page.get_by_text("past the limit of 1 MB")).to_be_in_viewport()
        expect_tokens(page, "26,450")
        upload(page, CATS)
        expect_tokens(page, "9")


def test_a_drawers_controls_are_the_next_stop_for_the_keyboard(server, page):
    page.goto(f"{server.url}/corpus")
    page.get_by_role("button", name="Test text").press("Enter")
    settle(page)
    page.keyboard.press("Tab")
    expect(page.locator(".st-key-drawer :focus")).to_be_in_viewport()
