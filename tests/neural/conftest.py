import pytest

from lmcore import neural, ngram
from lmcore.text import load_sample


@pytest.fixture(scope="package")
def tales():
    """A training text and a test text."""
    return ngram.split(load_sample("tales"))


@pytest.fixture(scope="package")
def race(tales):
    return neural.Race.of(*tales, ngram.NgramSettings(order=3)).finish()


@pytest.fixture(scope="package")
def examples():
    """A few thousand French words, on which a run takes a tenth of a second."""
    settings = ngram.NgramSettings(order=3)
    return neural.Examples(ngram.count(load_sample("french"), settings), settings)
