"""Files -> Corpus, with a record of what was decided about each file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lmcore.errors import LabError
from lmcore.progress import Progress, silent
from lmcore.text.corpus import Corpus
from lmcore.text.decisions import Decisions, FileError
from lmcore.text.formats.opening import paragraphs_of
from lmcore.text.limits import APP_LIMIT, SCRIPT_LIMIT, check_size
from lmcore.text.preparation import DEFAULT, Preparation
from lmcore.text.tokens.language import LANGUAGES, detect_language
from lmcore.text.tokens.tokenizer import tokenize
from lmcore.text.upload import Upload, uploads_at


@dataclass(frozen=True)
class Reading:
    corpus: Corpus
    files: tuple[Decisions, ...]

    @property
    def notes(self) -> list[str]:
        """What a user might not expect."""
        return self.notes_on(*self.files)

    def notes_on(self, *files: Decisions) -> list[str]:
        """The notes about these files, and about the corpus as a whole."""
        preparation, notes = self.corpus.preparation, []
        for file in files:
            notes += [f"{file.name}: {note}" for note in (file.choice, *file.left_out) if note]
        if preparation.language in ("ja", "th") and not preparation.pretokenized:
            name = LANGUAGES[preparation.language]
            notes.append(
                f"The lab has no word segmenter for {name}, so it is split into characters."
            )
        if preparation.unit == "characters" and preparation.pretokenized:
            notes.append("Pretokenised text keeps its own tokens: it is not split into characters.")
        elif preparation.unit == "characters" and preparation.lemmatize != "none":
            notes.append("Lemmas and stems are not used when the tokens are characters.")
        return notes

    def preview(self, file: int = 0) -> list[tuple[str, list[list[str]]]]:
        """A file's first paragraphs, each beside its sentences of tokens."""
        excerpt = self.files[file].excerpt
        return [(paragraph, self.corpus.prepare_sentences(paragraph)) for paragraph in excerpt]


def read_uploads(
    uploads: Sequence[Upload],
    preparation: Preparation = DEFAULT,
    progress: Progress = silent,
    limit: int = APP_LIMIT,
) -> Reading:
    """One corpus from all the files. Its `preparation` names the language that was found."""
    if not uploads:
        raise LabError("There is no text to read. Name at least one file.")
    check_size(sum(len(upload.content) for upload in uploads), limit)
    texts, files, size = [], [], 0
    for place, upload in enumerate(uploads):
        try:
            text, decisions = paragraphs_of(upload, preparation, limit, progress)
        except FileError as error:
            error.upload = place
            raise
        size += len(text)
        check_size(size, limit)
        texts.append(text)
        files.append(replace(decisions, upload=place))

    text = "\n".join(texts)
    needs_language = not preparation.pretokenized or preparation.lemmatize != "none"
    if needs_language and preparation.language is None:
        preparation = replace(preparation, language=detect_language(text))
    corpus = Corpus.from_stream(tokenize(text, preparation, progress), preparation)
    return Reading(corpus, tuple(files))


def bytes_needed(uploads: Sequence[Upload], preparation: Preparation = DEFAULT) -> int:
    """About the most memory that reading these files takes."""
    factor = 25 if preparation.unit == "characters" else 15
    return factor * sum(len(upload.content) for upload in uploads)


def read_corpus(
    *files: str | Path | Upload, preparation: Preparation = DEFAULT, progress: Progress = silent
) -> Corpus:
    """To prepare a test text as its training text was, pass `preparation=train.preparation`."""
    uploads = [
        one for file in files for one in ([file] if isinstance(file, Upload) else uploads_at(file))
    ]
    return read_uploads(uploads, preparation, progress, SCRIPT_LIMIT).corpus


def corpus_from_text(text: str, preparation: Preparation = DEFAULT) -> Corpus:
    return read_uploads([Upload.from_text("Text", text)], preparation, limit=SCRIPT_LIMIT).corpus
