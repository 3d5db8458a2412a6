import threading

import pytest

from lmcore import LabError
from lmcore.parallel import WORTHWHILE, side_by_side


def test_large_jobs_meet_and_their_results_keep_their_order():
    meeting = threading.Barrier(2, timeout=30)

    def square(number):
        meeting.wait()
        return number**2

    assert list(side_by_side(square, range(6), WORTHWHILE)) == [0, 1, 4, 9, 16, 25]


def test_small_jobs_stay_on_this_thread():
    threads = side_by_side(lambda _: threading.current_thread(), range(3), WORTHWHILE - 1)
    assert set(threads) == {threading.current_thread()}


def test_a_refusal_reaches_the_caller():
    def refuse(number):
        raise LabError(f"Not {number}.")

    with pytest.raises(LabError, match="Not 0"):
        list(side_by_side(refuse, range(4), WORTHWHILE))
