from playwright.sync_api import expect

from benchmarks.server import serve, settle, upload

AWKWARD = ["<s>", "<b>x</b>", "**a**", "$x$", "[a](b)", ":smile:", "1984", "nan"]

# Makes the server fail if it moves an upload from memory to a temporary file.
NO_TEMPORARY_FILES = "import tempfile\ndel tempfile.SpooledTemporaryFile.rollover\n"


def expect_tokens(page, count):
    expect(page.get_by_test_id("stMetricValue").nth(1)).to_have_text(count)


def test_words_and_file_names_appear_as_typed(server, page):
    page.goto(f"{server.url}/corpus?pretokenized=true&tab=top&order=1")
    upload(page, ("**a** $x$.txt", " ".join(AWKWARD).encode()))
    expect_tokens(page, "8")
    settle(page)
    # N-gram counts take <s> for the start of a sentence, so only the preview has it.
    assert sorted(page.locator(".bars th").all_text_contents()) == sorted(AWKWARD[1:])
    assert set(AWKWARD) <= set(page.locator("code").all_text_contents())
    upload(page, (":smile: **b**.txt", b""))
    expect(page.get_by_role("alert")).to_contain_text(":smile: **b**.txt: The text is empty.")
    expect_tokens(page, "8")


def test_a_book_serves_every_page(server, page, data):
    page.goto(f"{server.url}/corpus")
    upload(page, ("monte.txt", (data / "books/monte_cristo_1.txt").read_bytes()))
    for _ in range(2):
        expect(page.get_by_text("WINDOWS-1252, French")).to_be_visible()
        expect(page.get_by_text("words were left out: Project Gutenberg's header")).to_be_visible()
        page.get_by_role("link", name="Smoothing").click()
        expect(page.locator(".lm-figure").get_by_text("l'", exact=True).first).to_be_visible()
        page.get_by_role("link", name="Corpus").click()


def test_a_large_upload_never_passes_through_a_file(page, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NO_TEMPORARY_FILES, encoding="utf-8")
    with serve(env={"PYTHONPATH": str(tmp_path)}) as server:
        page.goto(f"{server.url}/corpus")
        upload(page, ("large.txt", b"The cat sat. " * 200_000))
        expect_tokens(page, "600,000")
