"""Ready-made vectors, from NLTK's data packages. Nothing is downloaded unasked."""

from dataclasses import dataclass

from lmcore.errors import LabError
from lmcore.text import load_sample
from lmcore.text.corpora.nltk_data import WORD2VEC_SAMPLE, Package
from lmcore.word2vec.files import load_vectors
from lmcore.word2vec.vectors import Vectors


@dataclass(frozen=True)
class Pretrained:
    title: str
    credit: str
    description: str  # with its terms
    package: Package
    file: str
    bytes_needed: int  # while it is being read

    def load(self) -> Vectors:
        """The file is in no order, so the words of the English tales are put first, for maps."""
        vectors = load_vectors(self.package.read(self.file), encoding="utf-8")
        familiar = [word for word in load_sample("tales").vocabulary.words if word in vectors]
        words = list(dict.fromkeys([*familiar, *vectors.words]))
        return Vectors(words, vectors.matrix[[vectors.index.rows[word] for word in words]])


GOOGLE_NEWS = Pretrained(
    "Google News",
    "Google's word2vec, as sampled by NLTK",
    "NLTK's sample of the original word2vec vectors, which Mikolov and colleagues at Google "
    "trained on about 100 billion words of news. It keeps case, and states no licence of its own.",
    WORD2VEC_SAMPLE,
    "pruned.word2vec.txt",
    300_000_000,
)
PRETRAINED = {"google_news": GOOGLE_NEWS}


def load_pretrained(name: str = "google_news") -> Vectors:
    if name not in PRETRAINED:
        raise LabError(f"No vectors are called {name}. Choose from {', '.join(PRETRAINED)}.")
    return PRETRAINED[name].load()
