"""Raw prose to a Corpus: against NLTK's tokenisers, and as the text grows tenfold."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

from benchmarks.measure import Row, alternate, data_folder, seconds, speed_row
from lmcore.text import decode, read_corpus
from lmcore.text.layout.gutenberg import without_gutenberg

# In a process of its own, so that nothing earlier hides the peak. It counts what Python and numpy
# allocate. Arrow's two pools report their own peaks.
_PEAK_MEMORY = """
import sys, tracemalloc, pyarrow
from lmcore.text import corpus_from_text, read_corpus
corpus_from_text("The first call loads the tables. It isn’t counted.")
tracemalloc.start()
read_corpus(sys.argv[1])
pools = {pool.backend_name: pool.max_memory()
         for pool in (pyarrow.default_memory_pool(), pyarrow.system_memory_pool())}
print(tracemalloc.get_traced_memory()[1] + sum(pools.values()))
"""


def run() -> Iterator[Row]:
    data = data_folder()
    for book in ("books/alice.txt", "nltk_data/corpora/gutenberg/melville-moby_dick.txt"):
        path = data / book
        ours, peer = alternate(
            partial(seconds, partial(read_corpus, path)),
            partial(seconds, partial(_with_nltk, _book(path))),
        )
        yield speed_row(f"{path.name} to a Corpus, against NLTK's tokenisers", ours, peer, 4)

    books = sorted((data / "books/fairy_tales").glob("*.txt"))
    prose = "\n".join(map(_book, books))
    yield from _growth("Ten times the text", prose)
    yield from _growth("Ten times the text, all on one line", " ".join(prose.split()))


def _book(path: Path) -> str:
    return without_gutenberg(decode(path.read_bytes()))[0]


def _with_nltk(text: str) -> list[list[str]]:
    """What `word_tokenize` does, with an untrained Punkt, which needs no download."""
    words = NLTKWordTokenizer().tokenize
    return [words(sentence) for sentence in PunktSentenceTokenizer().tokenize(text)]


def _growth(work: str, text: str) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.txt"), Path(folder, "large.txt")
        small.write_text(text[: len(text) // 10], encoding="utf-8")
        large.write_text(text, encoding="utf-8")
        timers = (partial(seconds, partial(read_corpus, path)) for path in (small, large))
        measures = {"time": alternate(*timers), "memory": [_peak(small), _peak(large)]}
    for name, (less, more) in measures.items():
        yield Row(f"{work}: {name}", f"{more / less:.1f}x", "at most 12x", more / less <= 12)


def _peak(path: Path) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, path]))
