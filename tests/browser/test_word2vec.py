import re
import time

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.server import serve, settle, upload
from lmcore.paths import SAMPLE_CORPORA
from lmcore.word2vec import load_vectors

expect.set_options(timeout=60_000)

MAP = ".st-key-moving_map canvas"
ENDLESS = "/word2vec?epochs=10000&full_speed=true"
VIEWS = {
    "Watch": [],
    "Inside": ["Windows", "Dot product", "Random draws", "Cost"],
    "Ask": ["Map"],
    "Count": ["What did it learn?"],
    "Judge": ["Compare runs"],
    "Export": [],
}


def play_button(page):
    return page.locator(".st-key-play button:visible")


def counter(page):
    return page.locator(".st-key-counter")


def number_after(page, word):
    line = page.get_by_text(re.compile(rf"^{word} \d")).first.inner_text()
    return float(re.match(rf"{word} (\d+\.\d+)", line)[1])


def wait_until(page, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def visit(page, url):
    page.goto(url)
    settle(page)


def press(page, name, role="button"):
    page.get_by_role(role, name=re.compile(rf"(^|\s){re.escape(name)}( \(\d\))?$")).first.click()
    settle(page)


def select(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()
    settle(page)


def train(page):
    expect(play_button(page)).to_contain_text("Train")
    play_button(page).click()
    expect(play_button(page)).to_contain_text("Replay")
    settle(page)


def test_an_upload_trains_live_from_a_first_deep_link(page):
    with serve() as server:
        visit(page, f"{server.url}/word2vec?word=wolf")
        upload(page, SAMPLE_CORPORA / "tales.txt")
        canvas = page.locator(MAP).first.element_handle()
        pictures = {canvas.evaluate("canvas => canvas.toDataURL()")}

        play_button(page).click()
        wait_until(page, lambda: number_after(page, "Epoch") > 0.1)
        early_loss = number_after(page, "Loss")
        for _ in range(5):
            pictures.add(canvas.evaluate("canvas => canvas.toDataURL()"))
            page.wait_for_timeout(400)
        assert len(pictures) > 2

        expect(play_button(page)).to_contain_text("Replay")
        assert number_after(page, "Loss") < early_loss - 0.3
        assert canvas.evaluate("canvas => canvas.isConnected"), "the map was rebuilt, so it blinked"

        press(page, "Export", "radio")
        with page.expect_download() as download:
            page.get_by_role("button", name="word2vec binary").click()
        nearest = load_vectors(download.value.path()).neighbours("wolf")[0]
        press(page, "Ask", "radio")
        sentence = rf"{nearest.word}\s+is nearest to\s+wolf.*{nearest.cosine:.3f}"
        expect(page.get_by_text(re.compile(sentence))).to_be_visible()


def test_closed_settings_do_not_undo_a_preset_or_back_or_a_closed_lesson(page, server):
    visit(page, f"{server.url}/word2vec?full_speed=true")
    press(page, "Settings")
    press(page, "Settings")
    select(page, "Preset", "Rate too high")
    train(page)
    expect(counter(page)).to_contain_text("diverged")

    page.go_back()
    expect(counter(page)).to_contain_text("old settings")
    train(page)
    expect(counter(page)).to_contain_text("Epoch 20.00 of 20")

    press(page, "Start", "link")
    page.get_by_text("Too big a step").click()
    press(page, "Never moves")
    expect(counter(page)).to_contain_text("untrained")
    press(page, "Settings")
    press(page, "Settings")
    train(page)
    expect(counter(page)).to_contain_text("diverged")
    press(page, "Close")
    expect(counter(page)).to_contain_text("Epoch 20.00 of 20")
    expect(play_button(page)).to_contain_text("Replay")


def test_every_view_fits_a_projector_and_the_map_gets_most_of_it(page, server):
    visit(page, f"{server.url}/word2vec?full_speed=true")
    train(page)
    box, screen = page.locator(MAP).first.bounding_box(), page.viewport_size
    assert box["width"] > 0.6 * screen["width"]
    assert box["height"] > 0.6 * screen["height"]
    for name in (name for view, panels in VIEWS.items() for name in (view, *panels)):
        press(page, name, "radio")
        panel = page.locator(".st-key-panel").bounding_box()
        assert panel["y"] + panel["height"] <= screen["height"], name
        expect(play_button(page)).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_replay_shows_each_epochs_own_loss_and_the_timeline_stays_uncovered(page, server):
    visit(page, f"{server.url}/word2vec?full_speed=true&sample=tales&held_out=true&epochs=30")
    train(page)
    expect(page.get_by_text("Overfitting")).to_be_visible()
    play_button(page).click()
    expect(counter(page)).to_contain_text("looking back")
    expect(page.get_by_text(re.compile(r"^Loss \d.* on training text"))).to_be_visible()
    expect(page.get_by_text("Overfitting")).to_be_visible()
    expect(play_button(page)).to_contain_text("Replay")

    page.locator(MAP).first.hover()
    line = page.locator(".st-key-timeline").bounding_box()
    toolbars = page.locator(".st-key-panel .stElementToolbar").all()
    assert toolbars
    assert all(box["y"] + box["height"] < line["y"] for box in (t.bounding_box() for t in toolbars))
    page.get_by_role("slider", name="Timeline").press("Home")
    expect(page.get_by_text("Guessing costs")).to_be_visible()


@pytest.mark.parametrize(
    ("figure", "button"), [("arrows", "Download as PNG"), ("one-step", "PNG$")]
)
def test_a_figure_can_be_saved_for_slides(page, server, figure, button):
    visit(page, f"{server.url}/word2vec?tab=step")
    page.locator(f".st-key-{figure}").hover()
    with page.expect_download() as download:
        page.locator(f".st-key-{figure}").get_by_role(
            "button", name=re.compile(button)
        ).last.click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_click_on_the_map_finds_the_word(page, server):
    visit(page, f"{server.url}/word2vec?tab=map&view=axes&map_words=5&find=&colour=none")
    canvas = page.locator(".st-key-short_map_axes canvas").first
    box = canvas.bounding_box()
    for down in range(16, int(box["height"]), 10):  # The leftmost word is on the plot's left edge.
        page.mouse.move(box["x"] + 64, box["y"] + down)
        if canvas.evaluate("canvas => getComputedStyle(canvas).cursor") == "pointer":
            break
    page.mouse.click(box["x"] + 64, box["y"] + down)
    leftmost = page.get_by_text("From left to right").locator("code").first.inner_text()
    expect(page.get_by_role("textbox", name="Find a word")).to_have_value(leftmost.strip())


def test_a_run_pauses_resumes_outlasts_a_disconnect_and_stops_when_the_tab_closes(page, server):
    page.add_init_script(
        "window.WebSocket = class extends WebSocket {"
        " constructor(...given) { super(...given); window.socket = this } }"
    )
    visit(page, server.url + ENDLESS)
    for label in ("Pause", "Resume", "Pause"):
        play_button(page).click()
        expect(play_button(page)).to_contain_text(label)
        wait_until(page, lambda: number_after(page, "Epoch") > 0)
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
