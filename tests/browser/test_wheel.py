"""The wheel works away from the checkout, in a folder that it can't write to."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.server import serve, settle

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment that runs the unpacked wheel."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=CHECKOUT, check=True)
    site = folder / "site"
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    # Permissions don't stop root, or Windows. A file where a cache folder would go stops everyone.
    for package in {module.parent for module in site.rglob("*.py")}:
        (package / "__pycache__").touch()
    files = set(site.rglob("*"))
    yield {"PYTHONPATH": str(site), "XDG_CACHE_HOME": str(folder / "cache")}
    assert set(site.rglob("*")) == files


def test_the_commands(installed, tmp_path):
    def python(*arguments):
        command, env = [sys.executable, *arguments], os.environ | installed
        return subprocess.check_output(command, env=env, cwd=tmp_path, text=True)

    home = python("-c", "import lmcore.paths; print(lmcore.paths.HOME)")
    assert Path(home.strip()).is_relative_to(installed["PYTHONPATH"])
    assert (
        len(json.loads(python("-m", "lmcore", "compare", "sample:tales", "--json"))["results"]) == 6
    )
    python("-m", "lmcore", "embed", "sample:toy", "--out", "toy.vec", "--dim", "8")
    assert (tmp_path / "toy.vec").read_text(encoding="utf-8").startswith("14 8\n")


def test_the_app(installed, tmp_path, page):
    with serve(env=installed, cwd=tmp_path) as server:
        page.goto(server.url)
        lab = page.get_by_role("button", name="Open the smoothing lab")
        expect(lab).to_have_css("background-color", "rgb(0, 103, 163)")  # the theme
        page.get_by_role("button", name="All four times").click()
        expect(page.locator(".lm-figure .cell").first).to_be_visible()
        for name in ("word2vec", "neural", "corpus"):
            page.goto(f"{server.url}/{name}")
            settle(page)
            expect(page.locator("canvas").first).to_be_visible()
