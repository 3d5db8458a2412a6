"""What the bar's choice gives a page: the text, where to cache work on it, and its recipe."""

from dataclasses import dataclass

from lmcore.text import CORPORA, Corpus, Preparation, Reading, Upload
from pages.server.cache import Cache


@dataclass(frozen=True)
class ChosenCorpus:
    name: str  # as a link gives it
    title: str
    reading: Reading
    preparation: Preparation  # as the user set it, with the automatic choices still open
    cache: Cache  # where work on this corpus belongs
    uploads: tuple[Upload, ...] = ()  # none for a corpus that the library knows by name
    test_reading: Reading | None = None
    test_uploads: tuple[Upload, ...] = ()

    @property
    def sample(self) -> str | None:
        """The name that `load_sample` knows this text by, if it does."""
        return self.name if self.name in CORPORA else None

    @property
    def corpus(self) -> Corpus:
        return self.reading.corpus

    @property
    def test(self) -> Corpus | None:
        """A separate test text, if the user gave one."""
        return self.test_reading.corpus if self.test_reading else None

    @property
    def key(self) -> tuple[str, str | None]:
        """Names this text in cache keys."""
        return self.corpus.digest, self.test.digest if self.test else None

    @property
    def files(self) -> tuple[Upload, ...]:
        """What the code below reads, under names that are all different."""
        return self.uploads + self.test_uploads

    def python(self) -> str:
        """Lines of Python that set `corpus`, and `test` if there is a test text."""
        given = [repr(self.sample)] if self.sample else list(map(Upload.as_python, self.uploads))
        if self.preparation.changes():
            given.append(f"preparation={self.preparation.as_python()}")
        lines = [f"corpus = {'load_sample' if self.sample else 'read_corpus'}({', '.join(given)})"]
        if self.test_uploads:
            paths = ", ".join(map(Upload.as_python, self.test_uploads))
            lines.append(f"test = read_corpus({paths}, preparation=corpus.preparation)")
        code = "\n".join(lines)
        calls = ("Preparation(", "Upload.", "load_sample(", "read_corpus(")
        imports = ", ".join(call[:-1] for call in calls if call in code)
        return f"from lmcore.text import {imports}\n\n{code}"

    def arguments(self) -> list[str]:
        """FILE... and the text options, for the command line."""
        files = [f"sample:{self.sample}"] if self.sample else map(Upload.as_argument, self.uploads)
        return [*files, *self.preparation.as_options()]

    def test_arguments(self) -> list[str]:
        """`--test FILE`, if there is a test text."""
        return [part for upload in self.test_uploads for part in ("--test", upload.as_argument())]
