"""A browser tab with no screen: it speaks Streamlit's protocol, so it times the server alone."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

PATIENCE = 600  # seconds


@dataclass(frozen=True)
class Drawn:
    """An element on the page, and the fragment that drew it, if any."""

    kind: str
    content: Any
    fragment: str


class Tab:
    def __init__(self, url: str, socket: ClientConnection) -> None:
        self.url, self.socket = url, socket
        self.page = self.page_hash = self.query = self.session = ""
        self.drawn: dict[tuple[int, ...], Drawn] = {}
        self.errors: list[str] = []
        self.timer: tuple[str, float] | None = None  # a fragment that reruns itself, and how often
        self.uploads: list[WidgetState] = []

    async def open(self, page: str, query: str = "") -> float:
        self.page, self.page_hash, self.query = page, "", query
        return await self._rerun()

    async def set(self, label: str, value: str | float | bool) -> float:
        """Use a control. Returns the seconds until the server has finished answering."""
        widget = self.find(label)
        state = WidgetState(id=widget.content.id)
        if widget.kind == "button_group":
            state.string_array_value.data.append(str(value))
        elif widget.kind == "slider":
            state.double_array_value.data.append(float(value))
        else:
            fields = {"button": "trigger", "checkbox": "bool", "number_input": "double"}
            setattr(state, fields.get(widget.kind, "string") + "_value", value)
        return await self._rerun(state, widget.fragment)

    async def train(self) -> None:
        await self.set("Train", True)
        while self.timer:
            await self.watch(1)

    async def show(self, panel: str, **values: str) -> float:
        """Open a panel by its name in a link, with any other values, as Back would."""
        self.query = urlencode(dict(parse_qsl(self.query)) | {"tab": panel} | values)
        return await self._rerun(by_history=True)

    async def upload(self, name: str, content: bytes) -> float:
        request = BackMsg()
        request.file_urls_request.session_id = self.session
        request.file_urls_request.file_names.append(name)
        await self.socket.send(request.SerializeToString())
        reply = await self._read_until(lambda message: message.HasField("file_urls_response"))
        urls = reply.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        uploader = next(drawn for drawn in self.drawn.values() if drawn.kind == "file_uploader")
        state = WidgetState(id=uploader.content.id)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        self.uploads = [state]
        return await self._rerun()

    async def watch(self, seconds: float) -> None:
        """Do nothing for a while, but keep a timed fragment ticking, as a browser would."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            fragment, interval = self.timer or ("", left)
            await asyncio.sleep(min(interval, left))
            if fragment and interval <= left:
                await self._rerun(fragment=fragment)

    def all(self, kind: str) -> list[Any]:
        return [drawn.content for _, drawn in sorted(self.drawn.items()) if drawn.kind == kind]

    def find(self, label: str) -> Drawn:
        for drawn in self.drawn.values():
            if getattr(drawn.content, "label", "") == label and getattr(drawn.content, "id", ""):
                return drawn
        raise LookupError(f"The page has no control labelled {label!r}. Errors: {self.errors}")

    async def _rerun(
        self, change: WidgetState | None = None, fragment: str = "", by_history: bool = False
    ) -> float:
        request = BackMsg()
        rerun = request.rerun_script
        rerun.page_name, rerun.query_string, rerun.fragment_id = self.page, self.query, fragment
        rerun.page_script_hash, rerun.is_history_navigation = self.page_hash, by_history
        rerun.is_auto_rerun = bool(fragment and not change)
        rerun.widget_states.widgets.extend([*self.uploads, *([change] if change else [])])
        start = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        await self._read_until(
            lambda message: (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            )
        )
        return time.perf_counter() - start

    async def _read_until(self, is_last: Callable[[ForwardMsg], bool]) -> ForwardMsg:
        async with asyncio.timeout(PATIENCE):
            while True:
                message = ForwardMsg.FromString(await self.socket.recv(decode=False))
                self._take_in(message)
                if is_last(message):
                    return message

    def _take_in(self, message: ForwardMsg) -> None:
        match message.WhichOneof("type"):
            case "new_session" if not message.metadata.run.fragment_ids:
                self.session = message.new_session.initialize.session_id
                self.drawn, self.timer = {}, None
            case "navigation":
                self.page_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "auto_rerun":
                self.timer = message.auto_rerun.fragment_id, message.auto_rerun.interval
            case "stop_auto_rerun":
                self.timer = None
            case "delta":
                self._draw(message)

    def _draw(self, message: ForwardMsg) -> None:
        delta = message.delta
        holder = delta.new_element if delta.HasField("new_element") else delta.add_block
        if kind := holder.WhichOneof("type"):
            content = getattr(holder, kind)
            self.drawn[tuple(message.metadata.delta_path)] = Drawn(kind, content, delta.fragment_id)
            if kind == "exception" or (kind == "alert" and content.format == content.ERROR):
                self.errors.append(str(content))

    def _put(self, path: str, name: str, content: bytes) -> None:
        with _http() as http:
            token = http.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
            files, headers = {"file": (name, content)}, {"X-Xsrftoken": token}
            http.put(self.url + path, files=files, headers=headers).raise_for_status()


def _http() -> requests.Session:
    http = requests.Session()
    http.trust_env = False  # The server is on this machine: no proxy.
    return http


@asynccontextmanager
async def new_tab(url: str) -> AsyncIterator[Tab]:
    address = url.replace("http", "ws", 1) + "/_stcore/stream"
    protocols = [Subprotocol("streamlit")]
    async with connect(address, subprotocols=protocols, max_size=None, proxy=None) as socket:
        yield Tab(url, socket)
