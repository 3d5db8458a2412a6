"""Files -> text -> sentences -> Corpus.

`reading` runs the steps: `formats` opens a file, `layout` finds its paragraphs, and `tokens` cuts
them into sentences, words and word forms.
"""

from lmcore.text.corpora.library import CORPORA, LIBRARY, load_sample, read_sample
from lmcore.text.corpora.samples import SAMPLES, Sample
from lmcore.text.corpus import Corpus
from lmcore.text.decisions import Decisions, FileError, Omission
from lmcore.text.documents import Documents
from lmcore.text.formats.decoding import ENCODINGS, DamagedTextError, decode
from lmcore.text.formats.recognition import EXTENSIONS
from lmcore.text.formats.tables import WhichColumnError
from lmcore.text.limits import APP_LIMIT
from lmcore.text.preparation import Preparation
from lmcore.text.reading import Reading, bytes_needed, corpus_from_text, read_corpus, read_uploads
from lmcore.text.upload import FORMATS, FileOptions, Upload, with_distinct_names
from lmcore.text.vocabulary import Vocabulary

__all__ = [
    "APP_LIMIT",
    "CORPORA",
    "ENCODINGS",
    "EXTENSIONS",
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
