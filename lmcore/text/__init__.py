"""Files -> text -> sentences -> Corpus.

`reading` runs the steps: `formats` opens each `Upload`, `layout` finds its `paragraphs`, and
`tokens` cuts them into sentences, words and word forms. `decisions` records what was chosen and
left out, and `documents` where each sentence came from.
"""

from lmcore.text.corpora.library import CORPORA, LIBRARY, load_sample, read_sample
from lmcore.text.corpora.samples import SAMPLES, Sample
from lmcore.text.corpus import Corpus
from lmcore.text.decisions import Decisions, FileError, Omission
from lmcore.text.documents import Documents
from lmcore.text.formats.decoding import ENCODINGS, DamagedTextError, decode
from lmcore.text.formats.tables.columns import WhichColumnError
from lmcore.text.memory import bytes_needed
from lmcore.text.preparation import Preparation
from lmcore.text.reading import Reading, corpus_from_text, read_corpus, read_uploads
from lmcore.text.upload import FORMATS, FileOptions, Upload, with_distinct_names
from lmcore.text.vocabulary import Vocabulary

__all__ = [
    "CORPORA",
    "ENCODINGS",
    "FORMATS",
    "LIBRARY",
    "SAMPLES",
    "Corpus",
    "DamagedTextError",
    "Decisions",
    "Documents",
    "FileError",
    "FileOptions",
    "Omission",
    "Preparation",
    "Reading",
    "Sample",
    "Upload",
    "Vocabulary",
    "WhichColumnError",
    "bytes_needed",
    "corpus_from_text",
    "decode",
    "load_sample",
    "read_corpus",
    "read_sample",
    "read_uploads",
    "with_distinct_names",
]
