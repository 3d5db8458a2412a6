"""Make the README's pictures from the running app: `make pictures`."""

import io
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from benchmarks.server import chromium, serve, settle

FOLDER = Path(__file__).parent / "pictures"
LEFT, TOP, WIDTH = 300, 62, 1006  # the page's content, without the sidebar and the margins
FRAMES_A_SECOND = 4


def picture(page: Page, height: int) -> Image.Image:
    content = page.screenshot(clip={"x": LEFT, "y": TOP, "width": WIDTH, "height": height})
    return Image.open(io.BytesIO(content)).convert("RGB")


def film_training(page: Page) -> list[Image.Image]:
    frames = [picture(page, 580)]
    page.get_by_role("button", name="Train").click()
    page.mouse.move(0, 0)
    while not page.get_by_role("button", name="Replay").count():
        due = time.monotonic() + 1 / FRAMES_A_SECOND
        frames.append(picture(page, 580))
        time.sleep(max(due - time.monotonic(), 0))
    return frames


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 1400})
        page.goto(f"{server.url}/smoothing")
        settle(page)
        picture(page, 1110).save(FOLDER / "smoothing.png", optimize=True)

        page.goto(f"{server.url}/word2vec")
        settle(page)
        first, *rest = (frame.quantize(64) for frame in film_training(page))
        first.save(FOLDER / "training.gif", save_all=True, append_images=rest, duration=150, loop=0)
        settle(page)
        picture(page, 1110).save(FOLDER / "word2vec.png", optimize=True)


if __name__ == "__main__":
    main()
