import re
import time

import psutil
from playwright.sync_api import expect

from benchmarks.server import serve, settle
from lmcore.word2vec import load_vectors

expect.set_options(timeout=60_000)

MAP = ".st-key-moving_map canvas"
ENDLESS = "/word2vec?epochs=10000&full_speed=true"


def play_button(page):
    return page.locator(".st-key-play button:visible")


def number_after(page, word):
    line = page.get_by_text(re.compile(rf"^{word} \d")).first.inner_text()
    return float(re.match(rf"{word} (\d+\.\d+)", line)[1])


def wait_until(page, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def start(page, url):
    page.goto(url)
    settle(page)
    play_button(page).click()
    page.get_by_text("s left").wait_for()


def test_an_upload_trains_live_from_a_first_deep_link(page, data):
    with serve() as server:
        page.goto(f"{server.url}/word2vec?word=alice")
        settle(page)
        page.locator("input[type=file]").first.set_input_files(data / "books" / "alice.txt")
        expect(page.get_by_text(re.compile(r"is nearest to\s+alice"))).to_be_visible()
        settle(page)
        canvas = page.locator(MAP).element_handle()
        pictures = {canvas.evaluate("canvas => canvas.toDataURL()")}

        play_button(page).click()
        wait_until(page, lambda: number_after(page, "Epoch") > 0.1)
        early_loss = number_after(page, "Loss")
        for _ in range(5):
            pictures.add(canvas.evaluate("canvas => canvas.toDataURL()"))
            page.wait_for_timeout(400)
        assert len(pictures) > 3

        play_button(page).click()
        expect(play_button(page)).to_contain_text("Resume")
        play_button(page).click()
        page.get_by_role("tab", name="Export and load").click()
        expect(play_button(page)).to_contain_text("Replay")
        assert number_after(page, "Loss") < early_loss - 0.3
        assert canvas.evaluate("canvas => canvas.isConnected"), "the map was rebuilt, so it blinked"

        settle(page)
        with page.expect_download() as download:
            page.get_by_role("button", name="word2vec binary").click()
        nearest = load_vectors(download.value.path()).neighbours("alice")[0]
        page.get_by_role("tab", name="Ask it").click()
        sentence = rf"{nearest.word}\s+is nearest to\s+alice.*{nearest.cosine:.3f}"
        expect(page.get_by_text(re.compile(sentence))).to_be_visible()


def test_the_controls_and_both_charts_fit_a_projector_above_a_lesson(page, server):
    page.goto(f"{server.url}/word2vec")
    settle(page)
    for part in (".st-key-play", ".st-key-loss canvas", MAP):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= page.viewport_size["height"] - 110


def test_a_click_on_the_map_finds_the_word(page, server):
    page.goto(f"{server.url}/word2vec?tab=map&view=axes&map_words=5&find=&colour=none")
    settle(page)
    canvas = page.locator(".st-key-still_map_axes canvas")
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    for down in range(16, 420, 10):  # The leftmost word is somewhere on the plot's left edge.
        page.mouse.move(box["x"] + 56, box["y"] + down)
        if canvas.evaluate("canvas => getComputedStyle(canvas).cursor") == "pointer":
            break
    page.mouse.click(box["x"] + 56, box["y"] + down)
    leftmost = page.get_by_text("From left to right").locator("code").first.inner_text()
    expect(page.get_by_role("textbox", name="Find a word")).to_have_value(leftmost.strip())


def test_a_run_carries_on_after_a_disconnect_and_stops_when_the_tab_closes(page, server):
    page.add_init_script(
        "window.WebSocket = class extends WebSocket {"
        " constructor(...given) { super(...given); window.socket = this } }"
    )
    start(page, server.url + ENDLESS)
    before = number_after(page, "Epoch")
    page.evaluate("window.dropped = window.socket; window.socket.close()")
    page.wait_for_function("window.socket !== window.dropped && window.socket.readyState === 1")
    settle(page)
    after = number_after(page, "Epoch")
    assert after >= before
    wait_until(page, lambda: number_after(page, "Epoch") > after + 5)
    expect(play_button(page)).to_contain_text("Pause")

    page.close()
    process = psutil.Process(server.pid)
    assert any(process.cpu_percent(interval=0.5) < 5 for _ in range(20))
