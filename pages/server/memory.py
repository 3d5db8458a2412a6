"""The server's one memory budget: half of the machine's, unless `--memory` says otherwise."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import psutil
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lmcore import LabError
from lmcore.settings import Rule
from pages.server.budget import Budget
from pages.server.results import results

GIGABYTES = Rule(float, None, "The memory budget, in GB,", "", (1, 10_000))
IDLE_SERVER = 450_000_000  # bytes, with every library loaded
CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")

_process = psutil.Process()


@cache
def budget() -> Budget:
    return Budget(_total(), lambda: _process.memory_info().rss, _drop_results)


def largest_job() -> int:
    """The bytes that one job could have on an idle server."""
    return budget().total - IDLE_SERVER


@contextmanager
def reserved(needs: float, holder: object = None) -> Iterator[None]:
    """Run a block that may add `needs` bytes, in its turn. A page that must wait says so."""
    if needs > largest_job():
        raise LabError(
            f"This needs about {needs / 1e9:.1f} GB of memory, over the limit of "
            f"{largest_job() / 1e9:.2g} GB that this server has for one job. "
            "Use less text or smaller settings."
        )
    slot = cache(st.empty)  # made only if there is a wait

    def waiting(ahead: int) -> None:
        if get_script_run_ctx(suppress_warning=True):
            behind = f", behind {ahead} other job{'s' * (ahead > 1)}" if ahead else ""
            slot().info(f"Waiting for the server's memory{behind}.", icon=":material/hourglass:")

    with budget().reserved(int(needs), waiting, holder):
        if slot.cache_info().currsize:
            slot().empty()
        yield


def hand_back() -> None:
    """Return freed memory to the system, so that the measured use falls."""
    import pyarrow

    gc.collect()
    pyarrow.default_memory_pool().release_unused()


def _drop_results() -> bool:
    before = _process.memory_info().rss
    dropped = results.drop_oldest()
    hand_back()
    return dropped or _process.memory_info().rss < before - 1e7


def _total() -> int:
    if asked := os.environ.get("LMCORE_MEMORY"):
        return int(GIGABYTES.parse(asked) * 1e9)
    container = CONTAINER_LIMIT.read_text("ascii").strip() if CONTAINER_LIMIT.exists() else ""
    machine = psutil.virtual_memory().total // 2
    # A container's memory is the server's alone, but for a margin.
    return min(machine, int(container) * 4 // 5) if container.isdigit() else machine
