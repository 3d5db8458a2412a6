"""A real server on 127.0.0.1 and a real browser, for benchmarks, browser tests and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, FilePayload, Page, ViewportSize, sync_playwright

LMCORE = (sys.executable, "-m", "lmcore")
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
PROJECTOR: ViewportSize = {"width": 1366, "height": 768}


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


@contextmanager
def serve(
    flags: Sequence[str] = (),
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
) -> Iterator[Server]:
    """A newly started `lmcore app` that has had no visit."""
    port = free_port()
    command = [*LMCORE, "app", f"--server.port={port}", "--server.headless=true", *flags]
    env = os.environ | dict(env or {})
    with subprocess.Popen(command, env=env, cwd=cwd, stdout=subprocess.DEVNULL) as process:
        try:
            _wait_for(port, process)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            process.kill()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def _wait_for(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 180
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError("The server did not start.")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def settle(page: Page) -> None:
    """Wait until the app has finished running, and its charts are drawn."""
    page.wait_for_timeout(300)
    page.wait_for_selector("[data-test-script-state=notRunning] [data-testid=stElementContainer]")
    page.wait_for_function("!document.querySelector('[data-testid^=stSkeleton]')")
    page.wait_for_timeout(300)


def upload(page: Page, *files: Path | tuple[str, bytes]) -> None:
    """Give files to the bar's Upload button, and wait until they have been read or refused."""
    named = [(file.name, file.read_bytes()) if isinstance(file, Path) else file for file in files]
    chooser = page.locator(".st-key-bar input[type=file]").element_handle()
    chooser.set_input_files(
        [FilePayload(name=name, mimeType="text/plain", buffer=content) for name, content in named]
    )
    page.wait_for_function("chooser => !chooser.isConnected", arg=chooser)
    settle(page)
