import pytest
from playwright.sync_api import expect

from benchmarks.server import serve, settle
from lmcore import ngram
from lmcore.text import load_sample, read_corpus

AWKWARD = ["<b>x</b>", "**a**", "$x$", "[a](b)", ":smile:", "1984", "nan", "www.x.org", "`", "->"]


def perplexities(page):
    return page.locator(".bartext").all_text_contents()


def test_clicking_a_cell_explains_it(server, page):
    page.goto(f"{server.url}/smoothing?sample=toy&words=hong+kong+soup&tab=generate")
    settle(page)
    heatmap = page.locator(".js-plotly-plot", has=page.locator(".gtitle", has_text="Katz"))
    heatmap.scroll_into_view_if_needed()
    box = heatmap.locator(".point").nth(5).bounding_box()  # the second row's third cell
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)
    expect(page.get_by_role("textbox", name="History h")).to_have_value("kong")
    expect(page.get_by_role("textbox", name="Word w")).to_have_value("soup")
    # "kong" occurs 4 times, never before "soup", and V = 16.
    expect(page.get_by_text("Add-one: 0.05", exact=True)).to_be_visible()
    expect(page.locator(".katex-error")).to_have_count(0)


def test_a_link_gives_a_fresh_browser_the_same_numbers(server, page, browser):
    page.goto(f"{server.url}/smoothing")
    settle(page)
    before = perplexities(page)
    page.get_by_role("radio", name="3", exact=True).click()
    page.get_by_role("button", name="Test text").click()
    page.get_by_role("spinbutton", name="Seed").fill("42")
    page.keyboard.press("Enter")
    page.wait_for_url("**/smoothing?order=3&seed=42")
    settle(page)
    with browser.new_context(viewport=page.viewport_size) as fresh:
        other = fresh.new_page()
        other.goto(page.url)
        settle(other)
        assert perplexities(other) == perplexities(page) != before


def test_folded_controls_show_the_links_values_after_other_clicks(server, page):
    page.goto(f"{server.url}/smoothing?add_k=0.5")
    for order, shown in (("3", "0.5"), ("4", "0.6")):
        page.get_by_role("radio", name=order, exact=True).click()
        settle(page)
        page.get_by_role("button", name="Parameters").click()
        k = page.get_by_role("spinbutton", name="Add-one's k")
        expect(k).to_have_value(shown)
        expect(page.get_by_role("spinbutton", name="Katz's k")).to_have_value("5")
        k.press("ArrowUp")
        settle(page)
        page.get_by_role("button", name="Parameters").click()


def test_back_undoes_a_change(server, page):
    page.goto(f"{server.url}/smoothing?sample=toy")
    settle(page)
    before = perplexities(page)
    page.get_by_role("radio", name="3", exact=True).click()
    expect(page.locator(".bartext")).not_to_have_text(before)
    page.go_back()
    expect(page.locator(".bartext")).to_have_text(before)
    expect(page.get_by_role("radio", name="2", exact=True)).to_be_checked()


def test_awkward_words_appear_as_typed(server, page):
    page.goto(f"{server.url}/smoothing?pretokenized=true&size=10")
    text = (" ".join(AWKWARD) + "\n") * 20
    upload = {"name": "**b**.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(upload)
    ticks = page.locator(".js-plotly-plot", has=page.locator(".gtitle", has_text="Katz")).locator(
        ".ytick text"
    )
    expect(ticks).to_have_text(["<s>", *sorted(AWKWARD)], timeout=30_000)

    page.get_by_role("textbox", name="Word w").fill(" ".join(AWKWARD))
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert").last).to_contain_text(" ".join(AWKWARD))


def test_a_lesson_from_prediction_to_explanation(server, page):
    page.goto(f"{server.url}/lessons")
    page.get_by_role("button", name="Infinite").click()
    question = page.get_by_text("What is its unsmoothed perplexity?")
    expect(page.get_by_role("textbox", name="Your sentence")).to_be_in_viewport(timeout=30_000)
    expect(page.get_by_role("textbox", name="Your sentence")).to_have_value("we love rice")
    expect(question).to_be_in_viewport()
    page.get_by_role("button", name="Explain").click()
    expect(page.get_by_text("You were right")).to_be_visible()


def test_the_arpa_download_is_the_librarys_file(server, page):
    page.goto(f"{server.url}/smoothing?sample=toy&order=3&tab=export&exported=katz")
    with page.expect_download() as download:
        page.get_by_role("button", name="ARPA model").click()
    model = ngram.fit(ngram.split(load_sample("toy"))[0], "katz", ngram.NgramSettings(order=3))
    assert download.value.suggested_filename == "katz.arpa"
    assert download.value.path().read_bytes() == b"".join(ngram.to_arpa(model))


def test_a_first_deep_link_and_an_upload_give_six_perplexities_and_heatmaps(page, data):
    with serve() as server:
        page.goto(f"{server.url}/smoothing")
        uploader = page.get_by_test_id("stSidebar").locator("input[type=file]")
        uploader.set_input_files(data / "books/alice.txt")
        comparison = ngram.compare(*ngram.split(read_corpus(data / "books/alice.txt")))
        figures = [f"{score.perplexity:,.1f}" for score in comparison.scores.values()]
        expect(page.locator(".bartext")).to_have_text(figures, timeout=30_000)
        titles = ["Counts", "Unsmoothed", *(model.title for model in comparison.models.values())]
        expect(page.locator(".gtitle")).to_have_text(titles)
        assert len(figures) == 6


def test_the_bars_come_first_and_the_rest_follows_unasked(server, page):
    page.goto(f"{server.url}/smoothing?order=9", wait_until="commit")
    page.wait_for_selector("[data-testid=stSkeletonElement]")
    expect(page.locator(".gtitle")).to_have_count(8, timeout=30_000)
    expect(page.get_by_test_id("stSkeletonElement")).to_have_count(0)
    expect(page.get_by_text("order=9 was left out")).to_be_visible()


@pytest.mark.parametrize("link", ["sample=chinese&order=5", "lowercase=false&words=Mr+Who+women"])
def test_the_heatmaps_leave_room_for_their_row_labels(server, page, link):
    page.goto(f"{server.url}/smoothing?{link}")
    settle(page)
    heatmap = page.locator(".js-plotly-plot", has=page.locator(".gtitle", has_text="Katz"))
    starts = [label.bounding_box()["x"] for label in heatmap.locator(".ytick text").all()]
    assert min(starts) >= heatmap.bounding_box()["x"]


def test_the_page_stays_put_whether_or_not_a_click_refits_the_models(server, page):
    page.goto(f"{server.url}/smoothing")
    settle(page)
    title, bars, gaps = page.locator("h1"), page.locator(".js-plotly-plot").first, set()
    for control in (page.get_by_role("radio", name="3", exact=True), page.get_by_role("tab").last):
        control.click()
        settle(page)
        gaps.add(round(bars.bounding_box()["y"] - title.bounding_box()["y"]))
    assert "order=3&tab=export" in page.url
    assert len(gaps) == 1
