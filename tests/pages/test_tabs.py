import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks.client import new_tab
from benchmarks.server import serve


def test_a_closed_tabs_upload_leaves_the_servers_memory():
    async def memory_while_open(server):
        async with new_tab(server.url) as tab:
            await tab.open("corpus")
            await tab.upload("large.txt", b"The cat sat. " * 3_500_000)
            assert not tab.errors
            await tab.watch(1)  # while the working memory is handed back
            return psutil.Process(server.pid).memory_info().rss

    # On a thread, because Playwright may have an event loop running on this one.
    with serve(["--server.disconnectedSessionTTL=2"]) as server, ThreadPoolExecutor() as thread:
        holding = thread.submit(asyncio.run, memory_while_open(server)).result()
        deadline = time.monotonic() + 30
        # It held 45 MB of text and 42 MB of token ids.
        while psutil.Process(server.pid).memory_info().rss > holding - 30e6:
            assert time.monotonic() < deadline
            time.sleep(0.2)
