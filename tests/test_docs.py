"""The manual's commands run, and its links lead somewhere. Its Python runs as doctests."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from lmcore.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "sample_corpora/README.md", *sorted(ROOT.glob("docs/*.md"))]


def found(pattern):
    texts = {page: page.read_text(encoding="utf-8") for page in PAGES}
    return [(page, hit) for page in PAGES for hit in re.findall(pattern, texts[page], re.MULTILINE)]


@pytest.mark.parametrize(
    "command", [hit for _, hit in found(r"^lmcore (?:tokens|compare|embed) .*")]
)
def test_a_command_runs(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("book.txt").write_text("The mice were running.", encoding="utf-8")
    Path("reviews.csv").write_text("stars,text\n5,The soup was very good.\n", encoding="utf-8")
    run = CliRunner().invoke(main, shlex.split(command, comments=True)[1:], catch_exceptions=False)
    assert run.exit_code == 0, run.stderr
    assert run.stdout


def test_every_link_leads_somewhere():
    links = found(r"\]\(([^):]+)\)")
    assert links
    for page, link in links:
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), (page.name, link)
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in anchors, (page.name, link)
