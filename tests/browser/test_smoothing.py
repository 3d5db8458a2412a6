import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
from functools import partial

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.server import LMCORE, serve, settle, upload
from lmcore import ngram
from lmcore.paths import HOME
from lmcore.text import load_sample, read_corpus

AWKWARD = ["<b>x</b>", "**a**", "$x$", "[a](b)", ":smile:", "1984", "nan", "www.x.org", "`", "->"]
TOY = "sample=toy&test_share=0&words=hong+kong+soup"


def visit(page, server, link=""):
    page.goto(f"{server.url}/smoothing?{link}")
    page.wait_for_selector(".st-key-panel")
    settle(page)


def perplexities(page):
    return page.locator(".st-key-ranking .number")


def cells(page, name):
    return page.locator(f"section[data-name={name}] .cell")


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).click()


@pytest.mark.parametrize("link", ["", "order=5", "sample=chinese", "unit=characters&order=10"])
def test_the_ranking_and_every_heatmap_are_in_view_and_plotly_is_not_loaded(server, page, link):
    scripts = []
    page.on("request", lambda request: scripts.append(request.url))
    visit(page, server, link)
    figures = [*perplexities(page).all(), *page.get_by_role("grid").all()]
    assert len(figures) == 6 + 8
    for figure in [*figures, page.locator(".st-key-working .katex").first]:
        expect(figure).to_be_in_viewport(ratio=0.99)
    assert not [url for url in scripts if "Plotly" in url]


def test_clicking_a_cell_shows_its_working_beside_it(server, page):
    visit(page, server, f"{TOY}&explained=katz")
    cells(page, "add_one").nth(5).click()  # the second row's third cell
    expect(page.get_by_role("textbox", name="History h")).to_have_value("kong")
    expect(page.get_by_role("textbox", name="Word w")).to_have_value("soup")
    # "kong" occurs 4 times, never before "soup", and V = 16.
    expect(page.get_by_text("Add-one: 0.05", exact=True)).to_be_in_viewport()
    expect(page.locator(".marked")).to_have_count(8)
    page.get_by_role("button", name="Open every number").click()
    expect(page.get_by_text("how often w followed h")).to_be_in_viewport()
    expect(page.locator(".katex-error")).to_have_count(0)


def test_a_clicked_cell_of_characters_keeps_its_spaces(server, page):
    visit(page, server, "unit=characters&order=4&words=h+e&large=kneser_ney")
    value = float(cells(page, "kneser_ney").nth(1).text_content())
    cells(page, "kneser_ney").nth(1).click()
    expect(page.get_by_role("textbox", name="History h")).to_have_value("␣th")
    settle(page)
    shown = page.get_by_text("Kneser-Ney: ").text_content().split()[-1]
    assert float(shown) == pytest.approx(value, rel=0.005)


def test_a_wide_table_stays_scrolled_when_a_cell_is_clicked(server, page):
    visit(page, server, "size=30&large=katz")
    last = cells(page, "katz").nth(30)
    last.click()
    expect(last).to_have_class(re.compile("marked"))
    expect(last).to_be_in_viewport()


def test_pointing_at_a_cell_marks_it_in_all_with_each_value(server, page):
    visit(page, server, f"{TOY}&smoothers=add_one")
    cells(page, "mle").nth(1).hover()
    expect(page.locator(".pointed")).to_have_count(3)
    expect(page.locator(".caption span")).to_have_text(["4", "1", "0.25"])


def test_the_matrices_work_by_keyboard(server, page):
    visit(page, server, f"{TOY}&history=hong&word=hong")
    page.locator("[data-open=add_one]").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("Add-one: 0.05", exact=True)).to_be_visible()
    expect(cells(page, "add_one").nth(5)).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("grid")).to_have_count(1)
    expect(page.locator(".quiet")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.get_by_role("grid")).to_have_count(8)
    expect(page.locator("[data-open=add_one]")).to_be_focused()


def test_a_drawers_first_control_is_a_few_tabs_from_its_button(server, page):
    visit(page, server)
    page.get_by_role("button", name="Parameters").press("Enter")
    slider = page.locator(".st-key-drawer").get_by_role("slider").first
    slider.wait_for()
    for _ in range(3):  # the last drawer's button, the slider's help, and the slider
        page.keyboard.press("Tab")
    expect(slider).to_be_focused()
    before = cells(page, "add_one").first.text_content()
    page.keyboard.press("ArrowLeft")
    expect(cells(page, "add_one").first).not_to_have_text(before)
    assert "add_k=0.75" in page.url


def test_a_figure_is_saved_as_a_picture_of_itself(server, page):
    visit(page, server)
    ranking = page.locator(".st-key-ranking")
    with page.expect_download() as download:
        ranking.get_by_role("button", name="PNG").click()
    picture = Image.open(download.value.path()).convert("RGB")
    colours = {colour for _, colour in picture.getcolors(1 << 24)}
    assert picture.width > 1000
    assert {(0x00, 0x72, 0xB2), (0xD5, 0x5E, 0x00)} <= colours  # Add-one's and Kneser-Ney's bars


def test_a_link_gives_a_fresh_browser_the_same_numbers(server, page, browser):
    visit(page, server)
    before = perplexities(page).all_text_contents()
    choose(page, "3")
    page.get_by_role("button", name="Counting").click()
    page.get_by_role("spinbutton", name="Seed").fill("42")
    page.keyboard.press("Enter")
    page.wait_for_url("**/smoothing?order=3&seed=42")
    settle(page)
    assert perplexities(page).all_text_contents() != before
    with browser.new_context(viewport=page.viewport_size) as fresh:
        other = fresh.new_page()
        other.goto(page.url)
        expect(perplexities(other)).to_have_text(
            perplexities(page).all_text_contents(), timeout=60_000
        )


def test_back_undoes_a_change(server, page):
    visit(page, server, "sample=toy")
    before = perplexities(page).all_text_contents()
    choose(page, "3")
    expect(perplexities(page)).not_to_have_text(before)
    page.go_back()
    expect(perplexities(page)).to_have_text(before)
    expect(page.get_by_role("radio", name="2", exact=True)).to_be_checked()


def test_awkward_words_appear_as_typed(server, page):
    visit(page, server, "pretokenized=true&size=10")
    upload(page, ("**b**.txt", ((" ".join(AWKWARD) + "\n") * 20).encode()))
    expect(page.locator("section[data-name=katz] tbody th")).to_have_text(["<s>", *sorted(AWKWARD)])
    cells(page, "katz").nth(11 * 2).click()
    expect(page.get_by_role("textbox", name="History h")).to_have_value("**a**")
    page.get_by_role("textbox", name="Word w").fill(" ".join(AWKWARD))
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert").last).to_contain_text(" ".join(AWKWARD))
    expect(page.get_by_role("alert").last).to_be_in_viewport()


def test_the_arpa_download_is_the_librarys_file(server, page):
    visit(page, server, "sample=toy&order=3&tab=export&exported=katz")
    with page.expect_download() as download:
        page.get_by_role("button", name="ARPA model").click()
    model = ngram.fit(ngram.split(load_sample("toy"))[0], "katz", ngram.NgramSettings(order=3))
    assert download.value.suggested_filename == "katz.arpa"
    assert download.value.path().read_bytes() == b"".join(ngram.to_arpa(model))


def test_the_matrix_download_has_the_words_that_were_typed_without_enter(server, page):
    visit(page, server, "words=the+a")
    page.get_by_role("textbox", name="Or these words").fill("king said")
    choose(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Probability matrix").click()
    rows = csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert next(rows) == ["history", "king", "said"]


def test_the_code_under_export_runs_on_the_files_beside_it(server, page, tmp_path):
    text = "we+cook+soup%0Awe+cook+rice%0Athey+love+soup"
    visit(page, server, f"text={text}&test_share=0&vocabulary=we+cook+soup+tea&smoothers=add_one")
    shown = float(perplexities(page).text_content())
    choose(page, "Export")
    expect(page.get_by_role("button", name=".txt")).to_have_count(2)
    for button in page.get_by_role("button", name=".txt").all():
        with page.expect_download() as download:
            button.click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    python, command = page.locator("pre code").all_text_contents()
    environment = os.environ | {"PYTHONPATH": str(HOME)}
    run = partial(subprocess.check_output, cwd=tmp_path, text=True, env=environment)
    (row,) = json.loads(run([*LMCORE, *shlex.split(command)[1:], "--json"]))["results"]
    printed = float(run([sys.executable, "-c", python]).split()[-1])
    assert printed == row["perplexity"] == pytest.approx(shown, abs=0.001)


def test_a_first_deep_link_and_an_upload_give_six_perplexities_and_heatmaps(page, data):
    with serve() as server:
        visit(page, server)
        upload(page, data / "books/alice.txt")
        comparison = ngram.compare(*ngram.split(read_corpus(data / "books/alice.txt")))
        figures = [f"{comparison.scores[name].perplexity:,.1f}" for name in comparison.ranking]
        expect(perplexities(page)).to_have_text(figures)
        titles = ["Counts", "Unsmoothed", *comparison.titles.values()]
        expect(page.locator(".caption button")).to_have_text(titles)


@pytest.mark.parametrize("width", [390, 1024])
@pytest.mark.parametrize("link", ["sample=chinese&order=5", "order=5&lowercase=false&large=katz"])
def test_the_heatmaps_leave_room_for_their_row_labels(server, page, link, width):
    page.set_viewport_size({"width": width, "height": 768})
    visit(page, server, link)
    labels = page.locator(".matrices section").first.locator("tbody th span").all()
    left = page.locator(".matrices").bounding_box()["x"]
    assert min(label.bounding_box()["x"] for label in labels) >= left


def test_the_page_stays_put_whether_or_not_a_click_refits_the_models(server, page):
    visit(page, server)
    tops = {page.locator(".st-key-ranking").bounding_box()["y"]}
    for control in (page.get_by_role("radio", name="3", exact=True), cells(page, "katz").first):
        control.click()
        settle(page)
        tops.add(page.locator(".st-key-ranking").bounding_box()["y"])
    assert re.search("order=3.*explained=katz", page.url)
    assert len(tops) == 1
