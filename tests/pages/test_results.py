import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from lmcore import LabError, ngram
from pages.server.results import Results


class Counting:
    def __init__(self, most):
        self.results, self.made = Results(most), ""

    def get(self, key, owner=None):
        def make():
            self.made += key
            return np.zeros(1)

        return self.results.get(owner, key, make)


def test_the_least_recently_used_results_make_way():
    cache = Counting(most=2)
    for key in "abacab":
        cache.get(key)
    assert cache.made == "abcb"


def test_a_dropped_result_is_used_again_for_as_long_as_something_holds_it():
    cache = Counting(most=9)
    on_screen = cache.get("a")
    assert cache.results.drop_oldest()
    assert cache.get("a") is on_screen
    del on_screen
    assert cache.results.drop_oldest()
    assert not cache.results.drop_oldest()
    cache.get("a")
    assert cache.made == "aa"


def test_a_tabs_results_are_its_own_and_end_with_it():
    cache = Counting(most=9)
    for _ in range(2):
        for owner in ("one tab", "another", None):
            cache.get("a", owner)
        cache.results.forget("one tab")
    assert cache.made == "aaaa"


def test_users_who_ask_at_once_share_one_computation():
    results, workers = Results(), []

    def compute():
        workers.append(threading.get_ident())
        time.sleep(0.05)
        return "done"

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: results.get(None, "key", compute), range(8))) == {"done"}
    assert len(workers) == 1


def test_a_failure_is_not_kept():
    results = Results()
    with pytest.raises(LabError):
        results.get(None, "key", lambda: ngram.NgramSettings(order=0))
    assert results.get(None, "key", lambda: 1) == 1
