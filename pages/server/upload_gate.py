"""Stands before Streamlit's upload route, whose own limit is only for each file.

A tab's files count together, and they wait for memory like any other job. A file that is turned
away is answered as if it had arrived, so that the page runs, and can give the reason.
"""

import asyncio
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from lmcore import LabError
from pages.server import memory, tabs

LARGEST_TEXT = 50_000_000  # bytes
ENVELOPE = 1_000_000  # bytes allowed for what a browser wraps files in
COPIES = 3  # of a file, while it is received


@dataclass
class _Delivery:
    """What a tab has sent since its page last took files."""

    size: int = 0
    refusal: str = ""


_deliveries: dict[str, _Delivery] = {}
_queue = ThreadPoolExecutor(1, "uploads")  # They wait here, and not on Streamlit's own threads.


def limit() -> int:
    """The bytes that a tab may upload at once."""
    return st.get_option("server.maxUploadSize") * 10**6


def text_limit() -> int:
    return min(limit(), LARGEST_TEXT)


def take(given: Iterable[object]) -> list[tuple[str, bytes]]:
    """The names and contents of an uploader's files, which Streamlit then lets go of."""
    # A quick second click asks again, with markers in place of the files taken.
    files = [file for file in given if isinstance(file, UploadedFile)]
    if context := get_script_run_ctx():
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    if refusal := _deliveries.pop(tabs.current(), _Delivery()).refusal:
        raise LabError(refusal)
    return [(file.name, file.getvalue()) for file in files]


class UploadGate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        # The server would otherwise pass any upload of over 1 MB through a temporary file.
        MultiPartParser.spool_max_size = sys.maxsize

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        tab = scope.get("path", "").partition("/_stcore/upload_file/")[2].partition("/")[0]
        if scope.get("method") != "PUT" or not tabs.is_open(tab):
            return await self.app(scope, receive, send)
        for closed in [other for other in _deliveries.copy() if not tabs.is_open(other)]:
            _deliveries.pop(closed, None)
        request, delivery = Request(scope, receive), _deliveries.setdefault(tab, _Delivery())
        size = int(request.headers.get("content-length", limit()))
        delivery.size += size
        with ExitStack() as turn:
            try:
                _check_total(delivery)
                room = memory.reserved(COPIES * size, holder=object())
                await asyncio.get_running_loop().run_in_executor(_queue, turn.enter_context, room)
            except LabError as problem:
                delivery.refusal = str(problem)
                async for _ in request.stream():
                    pass
                return await Response(status_code=204)(scope, receive, send)
            try:
                return await self.app(scope, receive, send)
            except ClientDisconnect:
                delivery.size -= size  # It never arrived, and may be sent again.


def _check_total(delivery: _Delivery) -> None:
    if delivery.size > limit() + ENVELOPE:
        raise LabError(
            f"These files are past the limit of {limit() / 1e6:g} MB for all of them together. "
            "Use fewer of them, or the command line."
        )
