"""Files of questions and of vectors, the user's own or the course's. A bad one changes nothing."""

import uuid
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from lmcore import LabError
from lmcore.settings import Rule
from lmcore.text import DamagedTextError, Upload
from lmcore.text.formats.decoding import ENCODINGS
from lmcore.word2vec import Questions, Vectors, load_vectors, read_questions
from lmcore.word2vec.analysis.evaluation import AnswerKey
from lmcore.word2vec.analysis.question_columns import Kind, UnclearKindError
from pages.parts import controls
from pages.server import cache
from pages.state import link
from pages.teaching import course

FIRST_WORDS = Rule(
    int, None, "First words", "Open only so many words of a large file.", (1, 10_000_000)
)
ENCODING = Rule(
    str,
    None,
    "Encoding",
    "Name one if this file's accents look wrong, or to read it although it is damaged.",
    choices={name: name for name in ENCODINGS},
)
UNPACKING = 8  # A packed file of vectors may grow to so many times its size.
SMALL_FILE = 10_000_000  # bytes, which any file may unpack to
BYTES_A_WORD = 3_000  # in a text file of 300 dimensions


class QuestionSet(NamedTuple):
    name: str  # as in the link
    title: str
    questions: Questions


class Unclear(NamedTuple):
    """A file of questions whose kind the user has yet to give."""

    upload: Upload
    kinds: list[Kind]


@dataclass(frozen=True)
class VectorsFile:
    name: str
    content: bytes | Path  # a course's file is left on the disk
    metadata: Upload | None = None  # the words of an Embedding Projector's file
    encoding: str | None = None  # if the user has named one
    tag: str = field(default_factory=lambda: uuid.uuid4().hex)  # names it in cache keys

    def load(self) -> Vectors:
        first, encoding = _first_words(), self.encoding
        if isinstance(self.content, Path):
            size, where = self.content.stat().st_size, cache.shared
        else:
            size, where = len(self.content), cache.private()
        limit = size * (UNPACKING if self.name.endswith((".gz", ".zip")) else 1) + SMALL_FILE
        words = self.metadata.content if self.metadata else None
        return where.get(
            ("vectors file", self.tag, first, encoding),
            lambda: load_vectors(self.content, first, encoding, words, limit),
            needs=2 * min(limit, first * BYTES_A_WORD if first else limit),
        )

    def arguments(self) -> str:
        """Those of `load_vectors`, as Python."""
        metadata = self.metadata.name if self.metadata else None
        options = {"first": _first_words(), "encoding": self.encoding, "metadata": metadata}
        given = "".join(f", {name}={value!r}" for name, value in options.items() if value)
        return f"{self.name!r}{given}"


@dataclass
class OwnFiles:
    questions: QuestionSet | None = None
    unclear: Unclear | None = None
    vectors: VectorsFile | None = None
    damaged: VectorsFile | None = None  # It waits for its encoding to be named.
    problem: LabError | None = None  # with the encoding that was last named

    def take_questions(self, upload: Upload, kind: Kind | None = None) -> None:
        self.unclear = None
        try:
            self.questions = QuestionSet("file", upload.name, read_questions(upload.content, kind))
            link.put("questions", "file")
        except UnclearKindError as error:
            self.unclear = Unclear(upload, error.kinds)
        except LabError as error:
            raise LabError(f"{upload.name}: {error}") from error

    def take_vectors(self, uploads: list[Upload]) -> None:
        """One file, or the Embedding Projector's pair."""
        main, *rest = sorted(uploads, key=lambda upload: "meta" in upload.name.lower())
        if rest and (len(rest) > 1 or "meta" not in rest[0].name.lower()):
            raise LabError("Choose one file of vectors, or a vectors.tsv with its metadata.tsv.")
        self.damaged = None
        self._open(VectorsFile(main.name, main.content, rest[0] if rest else None))

    @property
    def latest_vectors(self) -> VectorsFile | None:
        return self.damaged or self.vectors

    def name_encoding(self, encoding: str | None) -> None:
        """Of the latest file of vectors, and of no other."""
        try:
            if file := self.latest_vectors:
                self._open(replace(file, encoding=encoding))
        except LabError as error:
            self.problem = LabError(str(error))

    def remove_questions(self) -> None:
        self.questions = None
        link.put("questions", None)

    def remove_vectors(self) -> None:
        """The latest file."""
        if self.damaged:
            self.damaged = None
        else:
            self.vectors = None
            link.put("vectors", None)

    def _open(self, file: VectorsFile) -> None:
        try:
            file.load()
        except LabError as error:
            if isinstance(error, DamagedTextError):
                self.damaged = file
            raise LabError(f"{file.name}: {error}") from error
        self.vectors, self.damaged = file, None
        link.put("vectors", "file")


def current() -> OwnFiles:
    return st.session_state.setdefault("word2vec files", OwnFiles())


def vectors_files() -> dict[str, tuple[str, VectorsFile]]:
    """Each one's name in a link, and its title."""
    files = {
        name: (course.title(name), VectorsFile(path.name, path, tag=name))
        for name, path in course.vectors_files().items()
    }
    own = current().vectors
    return files | ({"file": (own.name, own)} if own else {})


def questions_rule(key: AnswerKey | None) -> Rule:
    titles = {"key": "The answer key"} if key else {"key": "No questions"}
    if own := current().questions:
        titles[own.name] = own.title
    titles |= {name: course.title(name) for name in course.question_files()}
    explanation = "They score the chosen vectors, the kept runs, and the next run as it goes."
    return Rule(str, "key", "Questions", explanation, choices=titles)


def chosen_questions(key: AnswerKey | None) -> QuestionSet | None:
    if link.get("questions") == "file" and not current().questions:
        link.choices().reject("questions", "The file of questions did not travel in the link.")
    name = controls.value("questions", questions_rule(key))
    if name == "key":
        return QuestionSet(name, "the answer key", key.analogies) if key else None
    if name == "file":
        return current().questions
    path = course.question_files()[name]
    try:
        questions = cache.shared.get(("questions", name), lambda: read_questions(path))
    except LabError as error:
        link.choices().reject("questions", f"The course's {path.name} can't be used. {error}")
        return chosen_questions(key)
    return QuestionSet(name, course.title(name), questions)


def _first_words() -> int | None:
    return controls.value("first_words", FIRST_WORDS)
