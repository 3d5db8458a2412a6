"""Compiling ahead of need, so that nobody's first click or first timing waits for it."""

from lmcore.word2vec.counting.counted import compile_counting
from lmcore.word2vec.training.trainer import compile_training


def warm_up() -> None:
    """Compile the loops that train and that count, or load them from an earlier compilation."""
    compile_training()
    compile_counting()
