import gc
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from lmcore import LabError, ngram
from lmcore.text import SAMPLES, load_sample
from pages.server import cache
from pages.server.cache import Cache, size_of


def test_the_least_recently_used_results_make_way():
    results, made = Cache(megabytes=2), []
    for key in "abacab":
        results.get(key, lambda key=key: made.append(key) or np.zeros(900_000, np.uint8))
    assert "".join(made) == "abcb"


def test_a_displaced_result_is_used_again_for_as_long_as_something_holds_it():
    results, made = Cache(megabytes=1), []

    def get(key):
        return results.get(key, lambda: made.append(key) or np.zeros(900_000, np.uint8))

    on_screen = get("a")
    get("b")
    assert get("a") is on_screen
    get("b")
    del on_screen
    get("a")
    assert "".join(made) == "abba"


def test_an_upload_too_large_for_the_cache_is_read_and_counted_once(open_page, monkeypatch):
    monkeypatch.setattr(cache, "SESSION_MEGABYTES", 1)
    app = open_page("smoothing")
    app.sidebar.file_uploader[0].upload("long.txt", SAMPLES["small_world"].paths[0].read_bytes())
    first = app.run().session_state["study"]
    app.number_input(key="smoothing.add_k").set_value(0.5).run()
    second = app.session_state["study"]
    assert second.request.settings.add_k == 0.5
    assert second.text.reading is first.text.reading
    assert second.comparison.counts is first.comparison.counts


def test_users_who_ask_at_once_share_one_computation():
    results, workers = Cache(megabytes=1), []

    def compute():
        workers.append(threading.get_ident())
        time.sleep(0.05)
        return "done"

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: results.get("key", compute), range(8))) == {"done"}
    assert len(workers) == 1


def test_a_failure_is_not_kept():
    results = Cache(megabytes=1)
    with pytest.raises(LabError):
        results.get("key", lambda: ngram.NgramSettings(order=0))
    assert results.get("key", lambda: 1) == 1


def test_sizes_include_arrays_deep_inside():
    comparison = ngram.compare(*ngram.split(load_sample("tales")), ngram.NgramSettings(order=3))
    assert size_of(comparison) > sum(level.keys.nbytes * 2 for level in comparison.counts.levels)


def test_a_session_keeps_no_old_counts_outside_the_cache(open_page, monkeypatch):
    monkeypatch.setattr(cache, "shared", Cache(megabytes=1))
    app, counts = open_page("smoothing", sample="small_world"), []
    for order in (3, 4, 5):
        app.segmented_control(key="smoothing.order").set_value(order).run()
        counts.append(weakref.ref(app.session_state["study"].comparison.counts))
    assert [alive() is not None for alive in counts] == [False, False, True]


@pytest.mark.parametrize("tab", ["ask", "map", "step", "pmi", "judge", "compare", "export"])
def test_a_session_keeps_no_old_runs(open_page, tab):
    app, runs = open_page("word2vec", sample="french", tab=tab), []
    for seed in (2, 3, 4, 5):
        app.number_input(key="word2vec.seed").set_value(seed).run()
        runs.append(weakref.ref(app.session_state["word2vec desk"].bench.run))
    gc.collect()
    assert [alive() is not None for alive in runs] == [False, False, False, True]
