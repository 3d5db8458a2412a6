import pytest

from lmcore import ngram
from lmcore.text import Preparation, load_sample, read_corpus


@pytest.fixture(scope="session")
def brown(data):
    as_is = Preparation(pretokenized=True)
    return [
        read_corpus(data / "brown" / name, preparation=as_is) for name in ("train.txt", "test.txt")
    ]


@pytest.fixture(scope="session")
def tales():
    return ngram.split(load_sample("tales"))
