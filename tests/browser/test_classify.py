from playwright.sync_api import expect

from benchmarks.server import settle, upload

CATS = " ".join(f"The cat purred at {n} mice." for n in range(20))
DOGS = " ".join(f"A dog barked at {n} vans." for n in range(30))


def test_uploaded_files_are_classes_and_a_cell_opens_what_it_counts(page, server):
    page.goto(f"{server.url}/smoothing?tab=classify&smoothers=add_one,katz")
    settle(page)
    upload(page, ("cats.txt", CATS.encode()), ("dogs.txt", DOGS.encode()))
    verdict = page.locator(".st-key-verdict")
    expect(page.get_by_text("Accuracy on 5 test sentences")).to_be_visible()

    page.get_by_role("textbox", name="Your document").fill("a cat purred")
    page.keyboard.press("Enter")
    expect(verdict).to_contain_text("Answer: cats")
    page.locator(".bars tr[data-name=katz]").click()
    expect(page.get_by_text("Katz: truth down")).to_be_visible()

    for number in ("3", "4"):  # The two cats come first.
        page.locator(".matrices .cell").last.click()
        expect(page.get_by_role("spinbutton", name="Or test document")).to_have_value(number)
        settle(page)
    expect(verdict).to_contain_text("over cats. Right.")
    expect(page.get_by_role("textbox", name="Your document")).to_have_value("")
