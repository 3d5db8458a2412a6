import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from lmcore import LabError, ngram
from lmcore.text import load_sample
from pages.parts.cache import Cache, size_of


def test_the_least_recently_used_results_make_way():
    cache, made = Cache(megabytes=2), []
    for key in "abacab":
        cache.get(key, lambda key=key: made.append(key) or np.zeros(900_000, np.uint8))
    assert "".join(made) == "abcb"


def test_users_who_ask_at_once_share_one_computation():
    cache, workers = Cache(megabytes=1), []

    def compute():
        workers.append(threading.get_ident())
        time.sleep(0.05)
        return "done"

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: cache.get("key", compute), range(8))) == {"done"}
    assert len(workers) == 1


def test_a_failure_is_not_kept():
    cache = Cache(megabytes=1)
    with pytest.raises(LabError):
        cache.get("key", lambda: ngram.NgramSettings(order=0))
    assert cache.get("key", lambda: 1) == 1


def test_sizes_include_arrays_deep_inside():
    comparison = ngram.compare(*ngram.split(load_sample("tales")), ngram.NgramSettings(order=3))
    assert size_of(comparison) > sum(level.keys.nbytes * 2 for level in comparison.counts.levels)
