import hashlib
import threading
import zipfile
from collections import Counter
from urllib.error import URLError

import nltk
import pytest

from lmcore import LabError
from lmcore.text import LIBRARY, SAMPLES, load_sample, read_corpus
from lmcore.text.corpora import nltk_data as packages


@pytest.mark.parametrize("name", [name for name in SAMPLES if SAMPLES[name].paths])
def test_a_sample_is_what_its_file_gives(name):
    assert load_sample(name).digest == read_corpus(*SAMPLES[name].paths).digest


def test_the_samples_are_as_large_as_promised():
    assert load_sample("tales").token_count >= 25_000
    assert load_sample("french").token_count >= 4_000
    assert load_sample("python").token_count >= 40_000
    assert sum(len(word) for words in load_sample("chinese").sentences() for word in words) >= 5_000


@pytest.mark.usefixtures("nltk_data")
@pytest.mark.parametrize("name", LIBRARY)
def test_a_library_corpus_has_its_stated_size(name):
    corpus = load_sample(name)
    assert corpus.token_count == pytest.approx(LIBRARY[name].words, rel=0.04)
    commonest = {"en": "the", "fr": "de", "zh": "的"}[LIBRARY[name].language]
    assert name == "names" or commonest in corpus.vocabulary.words[:3]


@pytest.mark.usefixtures("nltk_data")
@pytest.mark.parametrize(
    ("name", "sizes"),
    [("movie_reviews", {"neg": 1000, "pos": 1000}), ("names", {"female": 5001, "male": 2943})],
)
def test_a_labelled_corpus_has_its_published_classes(name, sizes):
    assert Counter(load_sample(name).documents.labels) == sizes


@pytest.fixture
def nothing_installed(tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    return tmp_path


@pytest.mark.usefixtures("nothing_installed")
def test_missing_data_is_not_fetched_unasked(read, monkeypatch):
    monkeypatch.setattr(nltk.downloader, "urlopen", lambda *_, **__: pytest.fail("fetched"))
    with pytest.raises(packages.NotInstalledError, match=r"nltk\.downloader brown"):
        load_sample("brown")
    with pytest.raises(packages.NotInstalledError, match="wordnet"):
        read("The mice ran.", lemmatize="wordnet")


def test_a_package_is_downloaded_once_with_progress(nothing_installed, monkeypatch):
    archive, index = nothing_installed / "served.zip", nothing_installed / "index.xml"
    with zipfile.ZipFile(archive, "w") as contents:
        contents.writestr("tiny/a.txt", "The cat sat.")
    content = archive.read_bytes()
    index.write_text(
        f'<nltk_data><packages><package id="tiny" url="{archive.as_uri()}" subdir="corpora" '
        f'size="{len(content)}" unzipped_size="12" checksum="{hashlib.md5(content).hexdigest()}" '
        f'sha256_checksum="{hashlib.sha256(content).hexdigest()}"/></packages></nltk_data>',
        encoding="utf-8",
    )
    monkeypatch.setattr(nltk.downloader.Downloader, "DEFAULT_URL", index.as_uri())
    tiny, shares = packages.Package("tiny", "corpora", 0.1), []

    packages.download(tiny, progress=lambda _, done: shares.append(done))
    assert tiny.is_installed()
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] <= 1

    index.unlink()
    packages.download(tiny, progress=lambda *_: pytest.fail("fetched again"))


@pytest.mark.usefixtures("nothing_installed")
@pytest.mark.parametrize("swallows_requests", [False, True])
def test_no_network_gives_a_plain_message(monkeypatch, swallows_requests):
    over = threading.Event()

    def urlopen(*_, **__):
        over.wait(60 * swallows_requests)
        raise URLError("no route")

    monkeypatch.setattr(nltk.downloader, "urlopen", urlopen)
    monkeypatch.setattr(packages, "_PATIENCE", 0.2)
    with pytest.raises(LabError, match="can't be reached"):
        packages.download(packages.WORDNET)
    over.set()


@pytest.mark.usefixtures("nothing_installed")
def test_nltks_reason_for_refusing_a_fetch_is_passed_on(monkeypatch):
    def urlopen(*_, **__):
        raise PermissionError("refusing a proxied fetch")

    monkeypatch.setattr(nltk.downloader, "urlopen", urlopen)
    with pytest.raises(LabError, match="refusing a proxied fetch"):
        packages.download(packages.WORDNET)


@pytest.mark.filterwarnings("ignore:NLTK will not read")
def test_a_package_is_read_zipped_unless_others_can_write_to_its_folder(nothing_installed, zipped):
    folder, tiny = nothing_installed / "models", packages.Package("tiny", "models", 0.1)
    folder.mkdir(0o755)
    (folder / "tiny.zip").write_bytes(zipped({"tiny/": "", "tiny/a.txt": "cat"}))
    (folder / "tiny.zip").chmod(0o644)
    assert tiny.read("a.txt") == b"cat"
    nothing_installed.chmod(0o775)
    with pytest.raises(LabError, match=r"won't read tiny.*writable.*chmod go-w"):
        tiny.read("a.txt")
