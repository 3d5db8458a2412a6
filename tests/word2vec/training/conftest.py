from itertools import product

import pytest

from lmcore.text import load_sample
from lmcore.word2vec.settings import TrainingSettings

VARIANTS = list(product(*(TrainingSettings.rules()[n].choices for n in ("method", "objective"))))


@pytest.fixture(scope="session", params=VARIANTS, ids=" ".join)
def variant(request):
    return dict(zip(("method", "objective"), request.param, strict=True))


@pytest.fixture(scope="session")
def tales():
    return load_sample("tales")
