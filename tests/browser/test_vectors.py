"""Counting and Two spaces, clicked as a person would."""

from playwright.sync_api import expect

from benchmarks.server import settle


def test_any_cell_and_any_cosine_open_and_the_slider_feeds_the_other_views(page, server):
    page.goto(f"{server.url}/word2vec?tab=counting&sample=small_world")
    settle(page)
    working = page.locator(".st-key-count-working")
    page.locator("[data-name=counts] .cell").nth(12).click()
    expect(working).to_contain_text("paris")
    page.locator("[data-name=cosines] .cell").nth(2).click()
    expect(working).to_contain_text("after step 3")
    expect(working).to_be_in_viewport(ratio=1)

    page.get_by_role("slider").press("ArrowLeft")
    page.wait_for_url("**/*count_dim=99*")
    settle(page)
    page.get_by_text("Judge", exact=True).click()
    page.get_by_text("Two spaces", exact=True).click()
    expect(page.get_by_text("PPMI, 99 dimensions")).to_be_visible()
    settle(page)
    page.locator(".bars tr[data-name=queen]").first.click()
    expect(page.get_by_role("textbox", name="Word")).to_have_value("queen")
