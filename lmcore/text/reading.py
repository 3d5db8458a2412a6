"""Files -> Corpus, with a record of what was decided about each file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lmcore.errors import LabError
from lmcore.progress import Progress, silent
from lmcore.text.corpus import Corpus
from lmcore.text.decoding import decode
from lmcore.text.language import detect_language
from lmcore.text.layout import is_wrapped, unwrap, without_gutenberg
from lmcore.text.preparation import DEFAULT, Preparation
from lmcore.text.tokenizer import tokenize

APP_LIMIT = 50_000_000
LIBRARY_LIMIT = 500_000_000


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes


@dataclass(frozen=True)
class Reading:
    corpus: Corpus
    notes: tuple[str, ...] = ()


def read_uploads(
    uploads: Sequence[Upload],
    preparation: Preparation = DEFAULT,
    progress: Progress = silent,
    limit: int = APP_LIMIT,
) -> Reading:
    texts = [decode(upload.content, preparation.encoding) for upload in uploads]
    if not preparation.pretokenized:
        texts = [without_gutenberg(text) for text in texts]
        texts = [unwrap(text) if is_wrapped(text) else text for text in texts]
    text = "\n".join(texts)
    if not preparation.pretokenized:
        preparation = replace(preparation, language=preparation.language or detect_language(text))
    corpus = Corpus.from_stream(tokenize(text, preparation, progress), preparation)
    if not corpus.token_count:
        raise LabError("The text has no words. Choose a file with some sentences in it.")
    return Reading(corpus)


def read_corpus(
    *paths: str | Path, preparation: Preparation = DEFAULT, progress: Progress = silent
) -> Corpus:
    uploads = [Upload(Path(path).name, Path(path).read_bytes()) for path in paths]
    return read_uploads(uploads, preparation, progress, LIBRARY_LIMIT).corpus


def corpus_from_text(text: str, preparation: Preparation = DEFAULT) -> Corpus:
    return read_uploads([Upload("text", text.encode("utf-8-sig"))], preparation).corpus
