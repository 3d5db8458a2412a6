"""The manual's commands run, and its links lead somewhere. Its Python runs as doctests."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from lmcore.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "sample_corpora/README.md", *sorted(ROOT.glob("docs/*.md"))]


def found(pattern):
    texts = {page: page.read_text(encoding="utf-8") for page in PAGES}
    return [(page, hit) for page in PAGES for hit in re.findall(pattern, texts[page], re.MULTILINE)]


COMMANDS = [hit.replace("\\\n", "") for _, hit in found(r"^lmcore (?!app)(?:.*\\\n)*.*")]
FILES = {
    "book.txt essays/a.txt old.txt ham/a.txt message1.txt": "The mice were running. So were we.",
    "spam/a.txt message2.txt": "Win a prize now. Send your number.",
    "reviews.csv new.csv": "Our survey\nlabel,body\n"
    + "good,The soup was very good.\nbad,The bread was rather dry.\n" * 5,
    "vectors.txt": "3 2\ncat 1 0\ndog 1 1\ncar 0 1\n",
    "questions.csv": "cat,dog,8\ncat,car,1\ndog,car,3\n",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_runs(command, tmp_path, monkeypatch, request):
    if "movie_reviews" in command:
        monkeypatch.setattr("nltk.data.path", [str(request.getfixturevalue("data") / "nltk_data")])
    monkeypatch.chdir(tmp_path)
    for names, text in FILES.items():
        for path in map(Path, names.split()):
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
    shutil.make_archive("letters", "zip", "essays")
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
