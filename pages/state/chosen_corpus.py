"""What the sidebar's choice gives a page: the text, where to cache work on it, and its recipe."""

from dataclasses import dataclass

from lmcore.text import Corpus, Preparation, Reading
from pages.server.cache import Cache


@dataclass(frozen=True)
class ChosenCorpus:
    title: str
    reading: Reading
    sample: str | None  # None for the user's own text
    preparation: Preparation  # as the user set it, with the automatic choices still open
    cache: Cache  # where work on this corpus belongs
    test_reading: Reading | None = None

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

    def python(self) -> str:
        """Lines of Python that set `corpus`, and `test` if there is a test text."""
        reader = "load_sample" if self.sample else "read_corpus"
        imports = {reader}
        given = list(map(repr, [self.sample] if self.sample else _paths(self.reading)))
        if self.preparation.changes():
            imports.add("Preparation")
            given.append(f"preparation={self.preparation.as_python()}")
        lines = [f"corpus = {reader}({', '.join(given)})"]
        if self.test_reading:
            imports.add("read_corpus")
            paths = ", ".join(map(repr, _paths(self.test_reading)))
            preparation = "corpus.preparation"
            if self._test_column():
                imports.add("Preparation")
                preparation = self.test_reading.corpus.preparation.as_python()
            lines.append(f"test = read_corpus({paths}, preparation={preparation})")
        return "\n".join([f"from lmcore.text import {', '.join(sorted(imports))}", "", *lines])

    def arguments(self) -> list[str]:
        """FILE... and the text options, for the command line."""
        files = [f"sample:{self.sample}"] if self.sample else _paths(self.reading)
        return files + self.preparation.as_options()

    def test_arguments(self) -> list[str]:
        """`--test FILE`, if there is a test text."""
        if not self.test_reading:
            return []
        column = self._test_column()
        return ["--test", *_paths(self.test_reading), *(["--column", column] if column else [])]

    def _test_column(self) -> str | None:
        """The test text's column, if the user had to choose it apart from the corpus's."""
        column = self.test.preparation.column if self.test else None
        return None if column == self.preparation.column else column


def _paths(reading: Reading) -> list[str]:
    """The files' names, in a form that a command won't take for an option or a sample."""
    names = [file.name for file in reading.files]
    return [f"./{name}" if name.startswith(("-", "sample:")) else name for name in names]
