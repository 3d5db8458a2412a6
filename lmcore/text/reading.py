"""Files -> Corpus, with a record of what was decided about each file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from lmcore.arrays import Flags, Ints
from lmcore.errors import LabError
from lmcore.progress import Progress, silent, tracked
from lmcore.text.corpus import Corpus
from lmcore.text.decisions import Decisions, FileError, NoTextError, Omission, added_up
from lmcore.text.documents import Documents
from lmcore.text.formats.archives import unpack
from lmcore.text.limits import SCRIPT_LIMIT, check_size
from lmcore.text.paragraphs import Paragraphs, paragraphs_of
from lmcore.text.preparation import DEFAULT, Preparation
from lmcore.text.tokens.language import LANGUAGES, detect_language
from lmcore.text.tokens.tokenizer import tokenize
from lmcore.text.upload import Upload, uploads_at

_FILES_NAMED = 20  # Past this many, the notes give totals.


@dataclass(frozen=True)
class Reading:
    corpus: Corpus
    files: tuple[Decisions, ...]
    passed_over: tuple[str, ...] = ()  # the files in folders or archives that had no text

    @property
    def documents(self) -> Documents:
        assert self.corpus.documents is not None
        return self.corpus.documents

    @property
    def notes(self) -> list[str]:
        """What was chosen, what was left out, and what else a user might not expect."""
        return self.notes_on(*self.files)

    def notes_on(self, *files: Decisions) -> list[str]:
        """The notes about these files, and about the corpus as a whole."""
        notes = [f"{file.name}: {n}" for file in files for n in (file.choice, *file.left_out) if n]
        if len(files) > _FILES_NAMED:
            choices = Counter(file.choice for file in files if file.choice)
            notes = [f"{count:,} of the files: {choice}" for choice, count in choices.items()]
            notes += [f"In all, {one}" for one in added_up(*(file.left_out for file in files))]
        if names := self.passed_over:
            listed = ", ".join(names[:_FILES_NAMED]) + (" and more" if names[_FILES_NAMED:] else "")
            notes.append(str(Omission(len(names), "file", f"no text was found in {listed}")))
        return notes + _notes_on_preparation(self.corpus.preparation)

    def preview(self, file: int = 0) -> list[tuple[str, list[list[str]]]]:
        """A file's first paragraphs, each beside its sentences of tokens."""
        preparation, decisions = self.corpus.preparation, self.files[file]
        whole = np.array([decisions.has_whole_lines])
        return [
            (paragraph, list(tokenize(paragraph, preparation, whole_lines=whole).rows()))
            for paragraph in decisions.excerpt
        ]


def read_corpus(
    *files: str | Path | Upload, preparation: Preparation = DEFAULT, progress: Progress = silent
) -> Corpus:
    """Files or folders by their paths, or as `Upload`s, which can have overrulings of their own.

    To prepare a test text as its training text was, pass `preparation=train.preparation`.
    """
    uploads = ([file] if isinstance(file, Upload) else uploads_at(file) for file in files)
    return read_uploads(list(chain.from_iterable(uploads)), preparation, progress).corpus


def corpus_from_text(text: str, preparation: Preparation = DEFAULT) -> Corpus:
    return read_uploads([Upload.from_text("Text", text)], preparation).corpus


def read_uploads(
    uploads: Sequence[Upload],
    preparation: Preparation = DEFAULT,
    progress: Progress = silent,
    limit: int = SCRIPT_LIMIT,
) -> Reading:
    """One corpus from all the files. Its `preparation` names the language that was found."""
    if not uploads:
        raise LabError("There is no text to read. Name at least one file.")
    parts, passed_over = _paragraphs(uploads, preparation, progress, limit)
    text = "\n".join(part.text for part in parts)
    needs_language = not preparation.pretokenized or preparation.lemmatize != "none"
    if needs_language and preparation.language is None:
        preparation = replace(preparation, language=detect_language(text))

    stream = tokenize(text, preparation, progress, _whole_lines(parts, preparation))
    if not len(stream.ids):
        raise LabError("The text has no words. Choose a file with some sentences in it.")
    documents = _documents(parts, stream.lines)
    corpus = replace(Corpus.from_stream(stream, preparation), documents=documents)

    filled = np.bincount(documents.file, minlength=len(parts)).tolist()
    files = (part.accounting_for(count) for part, count in zip(parts, filled, strict=True))
    return Reading(corpus, tuple(files), tuple(passed_over))


def _paragraphs(
    uploads: Sequence[Upload], preparation: Preparation, progress: Progress, limit: int
) -> tuple[list[Paragraphs], list[str]]:
    size = sum(len(upload.content) for upload in uploads)
    check_size(size, limit)
    files = []
    for place, upload in enumerate(uploads):
        size -= len(upload.content)
        with _blamed_on(upload, place):
            inside = unpack(upload, limit, size)
        size += sum(len(file.content) for file in inside)
        files += [(place, file) for file in inside]

    parts, passed_over, size = [], [], 0
    for place, file in tracked(files, len(files), "Reading the files", progress):
        try:
            with _blamed_on(file, place):
                part = paragraphs_of(file, preparation, limit, progress)
        except NoTextError:
            if not file.in_folder:
                raise
            passed_over.append(file.name)
        else:
            check_size(size := size + len(part.text), limit)
            parts.append(replace(part, decisions=replace(part.decisions, upload=place)))
    if not parts:
        raise FileError(f"{uploads[0].name}: No file there has any text. Choose other files.")
    return parts, passed_over


@contextmanager
def _blamed_on(file: Upload, place: int) -> Iterator[None]:
    try:
        yield
    except LabError as error:
        blamed = error if isinstance(error, FileError) else FileError()
        blamed.args, blamed.upload = (f"{file.name}: {error}",), place
        raise blamed from error.__cause__


def _whole_lines(parts: list[Paragraphs], preparation: Preparation) -> Flags | None:
    if preparation.pretokenized:
        return None
    whole = [part.decisions.has_whole_lines for part in parts]
    return np.repeat(whole, [part.text.count("\n") + 1 for part in parts])


def _documents(parts: list[Paragraphs], sentence_lines: Ints) -> Documents:
    """Which file or row each sentence came from, judging by its line in the joined text."""
    starts = np.cumsum([0, *(part.text.count("\n") + 1 for part in parts[:-1])])
    first_lines = [
        start + np.asarray(p.first_lines) for start, p in zip(starts, parts, strict=True)
    ]
    rows = [np.arange(len(part.labels)) + bool(part.decisions.column) for part in parts]
    every = Documents(
        of_sentence=np.searchsorted(np.concatenate(first_lines), sentence_lines, "right") - 1,
        files=tuple(part.decisions.name for part in parts),
        file=np.repeat(np.arange(len(parts)), [len(part.labels) for part in parts]),
        row=np.concatenate(rows),
        labels=[label for part in parts for label in part.labels],
    )
    return every.select(np.arange(len(sentence_lines)))  # Those with no sentence drop out.


def _notes_on_preparation(preparation: Preparation) -> list[str]:
    notes = []
    if preparation.language in ("ja", "th") and not preparation.pretokenized:
        name = LANGUAGES[preparation.language]
        notes.append(f"The lab has no word segmenter for {name}, so it is split into characters.")
    if preparation.unit == "characters" and preparation.pretokenized:
        notes.append("Pretokenised text keeps its own tokens: it is not split into characters.")
    elif preparation.unit == "characters" and preparation.lemmatize != "none":
        notes.append("Lemmas and stems are not used when the tokens are characters.")
    return notes
