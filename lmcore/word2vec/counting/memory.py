"""About how many bytes each step needs, so that a job which is too large is refused at once."""

from lmcore.errors import LabError
from lmcore.text import Corpus
from lmcore.word2vec.counting.counts import most_cells
from lmcore.word2vec.counting.settings import CountingSettings
from lmcore.word2vec.counting.svd import ROUNDS, block_width

LIMIT = 8_000_000_000
_A_CELL = 16  # a number and its column, in the table and in its transpose


def to_count(corpus: Corpus, settings: CountingSettings) -> int:
    size = corpus.vocabulary.size_at(settings.resolved(corpus).min_count or 1)
    cells = corpus.token_count
    if settings.contexts == "words":
        cells = most_cells(corpus, size, settings.window) // 2  # Real text fills about a third.
    return 24 * corpus.token_count + _A_CELL * cells


def to_decompose(shape: tuple[int, int], cells: int, dim: int) -> int:
    width, side = block_width(dim), min(shape)
    space = min(side, 2 * ROUNDS * width)
    return _A_CELL * cells + 4 * side * space + 32 * space**2 + 24 * max(shape) * width


def check(needed: int) -> None:
    if needed > LIMIT:
        raise LabError(
            f"This would need about {needed / 1e9:.1f} GB, and the limit is {LIMIT / 1e9:g} GB. "
            "Raise the minimum count, or use a narrower window or fewer dimensions."
        )
