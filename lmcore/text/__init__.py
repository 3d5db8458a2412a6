"""Files -> text -> sentences -> Corpus.

`reading` runs the steps: `documents` opens a file, `layout` finds its paragraphs, and `tokenizer`
cuts them into `sentences`, `words` and word `forms`.
"""

from lmcore.text.corpora.library import CORPORA, LIBRARY, load_sample, read_sample
from lmcore.text.corpora.samples import SAMPLES, Sample
from lmcore.text.corpus import Corpus
from lmcore.text.formats.decoding import decode
from lmcore.text.formats.documents import Decisions, Upload
from lmcore.text.limits import APP_LIMIT
from lmcore.text.preparation import Preparation
from lmcore.text.reading import Reading, corpus_from_text, read_corpus, read_uploads
from lmcore.text.vocabulary import Vocabulary

__all__ = [
    "APP_LIMIT",
    "CORPORA",
    "LIBRARY",
    "SAMPLES",
    "Corpus",
    "Decisions",
    "Preparation",
    "Reading",
    "Sample",
    "Upload",
    "Vocabulary",
    "corpus_from_text",
    "decode",
    "load_sample",
    "read_corpus",
    "read_sample",
    "read_uploads",
]
