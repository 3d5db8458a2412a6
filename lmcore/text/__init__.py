"""Files -> text -> sentences -> Corpus."""

from lmcore.text.corpus import Corpus
from lmcore.text.decoding import decode
from lmcore.text.preparation import Preparation
from lmcore.text.reading import (
    APP_LIMIT,
    Reading,
    Upload,
    corpus_from_text,
    read_corpus,
    read_uploads,
)
from lmcore.text.samples import SAMPLES, Sample, load_sample
from lmcore.text.vocabulary import Vocabulary

__all__ = [
    "APP_LIMIT",
    "SAMPLES",
    "Corpus",
    "Preparation",
    "Reading",
    "Sample",
    "Upload",
    "Vocabulary",
    "corpus_from_text",
    "decode",
    "load_sample",
    "read_corpus",
    "read_uploads",
]
