"""The budget's rules, on a pretend server whose memory the test sets."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from lmcore import LabError
from pages.server import memory
from pages.server.budget import Budget


class Server:
    def __init__(self, held, cached=(), patience=0):
        self.held, self.cached = held, list(cached)
        self.budget = Budget(1000, lambda: self.held + sum(self.cached), self.drop, patience)

    def drop(self):
        return bool(self.cached and self.cached.pop(0))


def test_results_are_dropped_only_as_far_as_a_job_needs():
    server = Server(held=300, cached=[200, 200, 200])
    with server.budget.reserved(100):
        assert len(server.cached) == 3
    with server.budget.reserved(400):
        assert len(server.cached) == 1


def test_what_users_hold_is_never_taken_and_the_job_is_refused_with_a_reason():
    server = Server(held=800)
    with pytest.raises(LabError, match="fewer people"), server.budget.reserved(300):
        pass
    with server.budget.reserved(200):
        assert server.held == 800


def test_large_jobs_wait_in_order_and_a_small_one_goes_by():
    server, ran = Server(held=100), []

    def job(name, needs, is_waiting):
        with server.budget.reserved(needs, lambda ahead: is_waiting.set()):
            ran.append(name)

    with ThreadPoolExecutor(3) as pool, server.budget.reserved(600):
        for name, needs in (("large", 890), ("would fit", 200)):
            pool.submit(job, name, needs, is_waiting := threading.Event())
            assert is_waiting.wait(60)
        pool.submit(job, "small", 5, threading.Event()).result()
    assert ran == ["small", "large", "would fit"]


def test_a_job_may_ask_for_more_without_waiting_for_itself():
    server = Server(held=100)
    with server.budget.reserved(600), server.budget.reserved(600):
        server.held = 700
        with pytest.raises(LabError), server.budget.reserved(600):
            pass


def test_a_page_keeps_its_place_between_its_jobs():
    server, ran, is_waiting = Server(held=100, patience=60), [], threading.Event()

    def other_page():
        with server.budget.reserved(500, lambda ahead: is_waiting.set()):
            ran.append("other")

    with ThreadPoolExecutor() as pool, server.budget.one_turn():
        with server.budget.reserved(500):
            server.held = 600  # the counts, which the page needs for its next job
        other = pool.submit(other_page)
        assert is_waiting.wait(60)
        with server.budget.reserved(300):
            ran.append("fit")
        server.held = 100
    other.result()
    assert ran == ["fit", "other"]


def test_a_page_that_waits_for_another_between_its_jobs_does_not_block_it():
    server = Server(held=100)

    def other_page():
        with server.budget.reserved(800):
            return "ran"

    with ThreadPoolExecutor() as pool, server.budget.one_turn():
        with server.budget.reserved(800):
            pass
        assert pool.submit(other_page).result(60) == "ran"


def test_two_holders_on_one_thread_do_not_share_a_promise():
    server, places = Server(held=100), []

    def give_up(ahead):
        places.append(ahead)
        raise TimeoutError

    second = server.budget.reserved(600, give_up, holder="b")
    with server.budget.reserved(600, holder="a"), pytest.raises(TimeoutError), second:
        pass
    assert places == [1]


def test_a_small_job_need_not_wait_for_a_large_one_to_end():
    server = Server(held=100)
    with server.budget.reserved(900, holder="large"):
        server.held = 800  # It has taken most of what it was promised.
        with server.budget.reserved(5, lambda ahead: pytest.fail("It waited."), holder="small"):
            pass


def test_a_job_that_was_just_refused_does_not_drop_everyones_results_again():
    server = Server(held=800, cached=[50])
    for _ in range(2):
        with pytest.raises(LabError), server.budget.reserved(300):
            pass
        server.cached.append(40)
    assert server.cached == [40, 40]
    server.held = 100
    with server.budget.reserved(300):
        pass


def test_a_waiting_job_does_not_keep_looking_for_results_to_drop():
    tries, places = [], []
    budget = Budget(1000, lambda: 800, lambda: tries.append(1), patience=600)

    def give_up_soon(ahead):
        places.append(ahead)
        if len(places) == 3:
            raise TimeoutError

    with pytest.raises(TimeoutError), budget.reserved(300, give_up_soon):
        pass
    assert tries == [1]


def test_a_job_that_fails_gives_its_turn_back():
    server = Server(held=100)
    with pytest.raises(KeyError), server.budget.reserved(900):
        raise KeyError

    def other():
        with server.budget.reserved(900):
            return "ran"

    with ThreadPoolExecutor() as pool:
        assert pool.submit(other).result(60) == "ran"


def test_a_job_that_could_never_fit_is_refused_without_waiting():
    with pytest.raises(LabError, match="for one job"), memory.reserved(memory.budget().total):
        pass
