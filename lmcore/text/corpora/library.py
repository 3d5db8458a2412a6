"""Real corpora from NLTK's data packages, and loading any corpus by its name."""

import json
import re
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from lmcore.errors import LabError
from lmcore.progress import Progress, silent, tracked
from lmcore.text.corpora.nltk_data import LOCK, Package, require
from lmcore.text.corpora.samples import SAMPLES, Sample
from lmcore.text.corpus import Corpus
from lmcore.text.preparation import DEFAULT, Preparation
from lmcore.text.reading import Reading, read_uploads
from lmcore.text.upload import Upload


@dataclass(frozen=True, kw_only=True)
class LibraryCorpus(Sample):
    """Its description gives its credit and terms."""

    package: Package
    words: int
    files: tuple[str, ...] = ()  # all of the package's, if none is named
    annotated: bool = False  # whether the files hold tags or trees, which NLTK must strip

    def uploads(self, progress: Progress = silent) -> list[Upload]:
        progress("Opening NLTK's data", 0)
        require(self.package)
        reader = self._reader()
        files = self.files or reader.fileids()
        reading = tracked(files, len(files), f"Reading {self.title}", progress)
        if self.annotated:
            lines = (" ".join(sentence) for file in reading for sentence in reader.sents(file))
            return [Upload.from_text(self.package.name, "\n".join(lines))]
        return [Upload(file, _content(reader.abspath(file))) for file in reading]

    def _reader(self) -> Any:
        with LOCK:
            if self.package == _EUROPARL:
                reader = import_module("nltk.corpus.europarl_raw").french
            else:
                reader = getattr(import_module("nltk.corpus"), self.package.name)
            reader.ensure_loaded()
        return reader


@dataclass(frozen=True, kw_only=True)
class LabelledCorpus(LibraryCorpus):
    """A table with a row for each document, labelled by the name of its folder or file."""

    lines_are_documents: bool = False

    def uploads(self, progress: Progress = silent) -> list[Upload]:
        progress("Opening NLTK's data", 0)
        require(self.package)
        reader, records = self._reader(), []
        for file in tracked(
            files := reader.fileids(), len(files), f"Reading {self.title}", progress
        ):
            label, text = re.split("[/.]", file)[0], _content(reader.abspath(file)).decode()
            documents = text.splitlines() if self.lines_are_documents else [text]
            records += [json.dumps({"label": label, "text": one}) for one in documents if one]
        name = f"{self.package.name}.jsonl"
        return [Upload.from_text(name, "\n".join(records), column="text", sentences="single")]


def _content(pointer: Any) -> bytes:
    with pointer.open() as file:
        return file.read()


_GUTENBERG = Package("gutenberg", "corpora", 4.3)
_EUROPARL = Package("europarl_raw", "corpora", 13, probe="french/")
_GUTENBERG_TERMS = "From Project Gutenberg; public domain in the USA."
_BOOKS = {
    "austen-emma": ("Emma", "Jane Austen", 160_000),
    "austen-persuasion": ("Persuasion", "Jane Austen", 83_000),
    "austen-sense": ("Sense and Sensibility", "Jane Austen", 120_000),
    "bible-kjv": ("The Bible", "The King James translation", 820_000),
    "blake-poems": ("Blake's poems", "William Blake", 6_800),
    "bryant-stories": ("Stories to Tell to Children", "Sara Cone Bryant", 46_000),
    "burgess-busterbrown": ("The Adventures of Buster Bear", "Thornton W. Burgess", 16_000),
    "carroll-alice": ("Alice in Wonderland", "Lewis Carroll", 27_000),
    "chesterton-ball": ("The Ball and the Cross", "G. K. Chesterton", 82_000),
    "chesterton-brown": ("The Wisdom of Father Brown", "G. K. Chesterton", 72_000),
    "chesterton-thursday": ("The Man Who Was Thursday", "G. K. Chesterton", 58_000),
    "edgeworth-parents": ("The Parent's Assistant", "Maria Edgeworth", 170_000),
    "melville-moby_dick": ("Moby Dick", "Herman Melville", 210_000),
    "milton-paradise": ("Paradise Lost", "John Milton", 80_000),
    "shakespeare-caesar": ("Julius Caesar", "William Shakespeare", 20_000),
    "shakespeare-hamlet": ("Hamlet", "William Shakespeare", 30_000),
    "shakespeare-macbeth": ("Macbeth", "William Shakespeare", 18_000),
    "whitman-leaves": ("Leaves of Grass", "Walt Whitman", 120_000),
}

LIBRARY = {
    "brown": LibraryCorpus(
        "Brown corpus",
        "American English of 1961, compiled by W. N. Francis and H. Kučera at Brown University. "
        "For non-commercial use.",
        package=Package("brown", "corpora", 3.3),
        words=1_000_000,
        annotated=True,
    ),
    "inaugural": LibraryCorpus(
        "Inaugural addresses",
        "US presidents since 1789, compiled by Kathleen Ahrens from C-SPAN. Public domain.",
        package=Package("inaugural", "corpora", 0.4),
        words=140_000,
    ),
    "europarl": LibraryCorpus(
        "French Europarl",
        "Debates of the European Parliament, compiled by Philipp Koehn. "
        "No known copyright restrictions.",
        language="fr",
        package=_EUROPARL,
        words=590_000,
    ),
    "sinica": LibraryCorpus(
        "Chinese Sinica sample",
        "Clauses from Academia Sinica's treebank, already split into words. CC BY-NC-SA 2.5.",
        language="zh",
        pretokenized=True,
        package=Package("sinica_treebank", "corpora", 0.9),
        words=92_000,
        annotated=True,
    ),
    "movie_reviews": LabelledCorpus(
        "Movie reviews",
        "2,000 reviews labelled pos or neg, from Bo Pang and Lillian Lee's polarity dataset 2.0. "
        "Distributed with NLTK by their permission.",
        package=Package("movie_reviews", "corpora", 4),
        words=1_300_000,
    ),
    "names": LabelledCorpus(
        "First names",
        "Names labelled female or male, compiled by Mark Kantrowitz and Bill Ross. "
        "Free to use, with credit.",
        package=Package("names", "corpora", 0.02),
        words=7_900,
        lines_are_documents=True,
    ),
    "gutenberg": LibraryCorpus(
        "All 18 Gutenberg books",
        f"Austen, Melville, Shakespeare and others. {_GUTENBERG_TERMS}",
        package=_GUTENBERG,
        words=2_100_000,
    ),
} | {
    name: LibraryCorpus(
        title,
        f"{author}. {_GUTENBERG_TERMS}",
        package=_GUTENBERG,
        words=words,
        files=(f"{name}.txt",),
    )
    for name, (title, author, words) in _BOOKS.items()
}

CORPORA: dict[str, Sample] = {**SAMPLES, **LIBRARY}


def find_sample(name: str) -> Sample:
    if name not in CORPORA:
        raise LabError(f"No sample is called {name}. Choose one of {', '.join(CORPORA)}.")
    return CORPORA[name]


def read_sample(
    name: str, preparation: Preparation = DEFAULT, progress: Progress = silent
) -> Reading:
    sample = find_sample(name)
    return read_uploads(sample.uploads(progress), sample.adapt(preparation), progress)


def load_sample(
    name: str, preparation: Preparation = DEFAULT, progress: Progress = silent
) -> Corpus:
    """A sample, or a library corpus whose data is installed."""
    return read_sample(name, preparation, progress).corpus
