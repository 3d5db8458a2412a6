"""Make the README's pictures from the running app: `make pictures`."""

import io
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from benchmarks.server import PROJECTOR, chromium, serve, settle

FOLDER = Path(__file__).parent / "pictures"
FRAMES_A_SECOND = 3
FILM_WIDTH = 1024  # pixels


def picture(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def film_training(page: Page) -> list[Image.Image]:
    frames = [picture(page)]
    page.get_by_role("button", name="Train").click()
    while not page.get_by_role("button", name="Replay").count():
        due = time.monotonic() + 1 / FRAMES_A_SECOND
        frames.append(picture(page))
        time.sleep(max(due - time.monotonic(), 0))
    settle(page)
    return [*frames, picture(page)]


def save_film(frames: list[Image.Image], path: Path) -> None:
    size = FILM_WIDTH, FILM_WIDTH * PROJECTOR["height"] // PROJECTOR["width"]
    first, *rest = (frame.resize(size).quantize(64) for frame in frames)
    durations = [200] * len(rest) + [2500]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def main() -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)

        def visit(lab: str) -> Page:
            page.goto(f"{server.url}/{lab}")
            settle(page)
            return page

        picture(visit("smoothing")).save(FOLDER / "smoothing.png", optimize=True)
        save_film(film_training(visit("word2vec")), FOLDER / "training.gif")
        film_training(visit("neural"))[-1].save(FOLDER / "neural.png", optimize=True)


if __name__ == "__main__":
    main()
