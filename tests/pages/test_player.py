import gc
import threading
import time
import weakref

import pytest

from lmcore.text import load_sample
from lmcore.word2vec import Run, TrainingSettings, train
from pages.server.player import Player
from pages.server.pool import Pool

SETTINGS = TrainingSettings(epochs=3)


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def pool():
    pool = Pool(threads=1)
    yield pool
    wait_until(lambda: pool.threads == pool.jobs == 0)


def job(name, turns, log, rest=0):
    def turn():
        log.append(name)
        return rest if log.count(name) < turns else None

    return turn


def test_jobs_take_turns_in_order(pool):
    log, gate = [], threading.Event()
    pool.add(lambda: gate.wait() and None)
    for name in "abc":
        pool.add(job(name, 3, log))
    gate.set()
    wait_until(lambda: not pool.jobs)
    assert "".join(log) == "abcabcabc"


def test_a_resting_job_holds_no_thread(pool):
    log = []
    pool.add(job("s", 2, log, rest=1))
    pool.add(job("q", 3, log))
    wait_until(lambda: not pool.jobs)
    assert "".join(log) == "sqqqs"


def test_threads_are_bounded_and_end_when_idle():
    pool, threads, gate = Pool(threads=2), set(), threading.Event()
    for _ in range(30):
        pool.add(lambda: gate.wait() and threads.add(threading.current_thread()))
    assert pool.threads == 2
    gate.set()
    wait_until(lambda: not pool.jobs and not any(thread.is_alive() for thread in threads))
    assert 1 <= len(threads) <= 2


def test_pausing_and_stepping_change_nothing(pool):
    corpus = load_sample("tales")
    player = Player(Run(corpus, SETTINGS), seconds=1, pool=pool)
    for frames in (10, 30):
        player.play()
        wait_until(lambda frames=frames: len(player.run.frames) >= frames)
        player.pause()
        player.play()
        player.pause()
        with player.still() as run:
            step = run.step()
        wait_until(lambda: not pool.jobs)
        assert player.run.trainer.position == step.position + 1
    player.play()
    wait_until(lambda: not player.playing)
    assert player.run.vectors().matrix.tobytes() == train(corpus, SETTINGS).vectors.matrix.tobytes()


def test_sixty_runs_share_one_thread_and_none_is_left_behind(pool):
    gate, corpus, settings = (
        threading.Event(),
        load_sample("toy"),
        TrainingSettings(epochs=1, dim=4),
    )
    players = [Player(Run(corpus, settings), 0, pool) for _ in range(60)]
    gaps = []

    def watch():
        frames = [len(player.run.frames) for player in players]
        gaps.append(max(frames) - min(frames))
        return None if all(player.run.finished for player in players) else 0

    pool.add(lambda: gate.wait() and None)
    for player in players:
        player.play()
    pool.add(watch)
    gate.set()
    wait_until(lambda: not pool.jobs)
    assert len(gaps) > 10
    assert max(gaps) <= 1
    assert len({player.run.vectors().matrix.tobytes() for player in players}) == 1


def test_a_run_that_fails_says_so_and_stops_no_other(pool, monkeypatch):
    broken, sound = (Player(Run(load_sample("toy"), SETTINGS), 0, pool) for _ in range(2))
    monkeypatch.setattr(broken.run, "advance", lambda tokens: 1 / 0)
    broken.play()
    sound.play()
    wait_until(lambda: not pool.jobs)
    assert (broken.failed, broken.playing, sound.run.trainer.finished) == (True, False, True)


def test_a_paused_run_is_freed_once_it_is_dropped(pool):
    player = Player(Run(load_sample("tales"), SETTINGS), pool=pool)
    player.play()
    wait_until(lambda: player.speed)
    player.pause()
    wait_until(lambda: not pool.threads)
    run = weakref.ref(player.run)
    player = None
    gc.collect()
    assert run() is None
