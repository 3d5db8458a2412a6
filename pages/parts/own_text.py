"""The user's own files. They live in the session, in memory, and nowhere else."""

import sys
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from lmcore.text import Upload

# The server would otherwise pass any upload of over 1 MB through a temporary file.
MultiPartParser.spool_max_size = sys.maxsize


@dataclass
class Files:
    uploads: Sequence[Upload]
    column: str | None = None  # the answer, if the user was asked which column holds the text
    tag: str = field(default_factory=lambda: uuid.uuid4().hex)  # names them in cache keys

    @property
    def names(self) -> list[str]:
        return [upload.name for upload in self.uploads]

    @property
    def title(self) -> str:
        others = len(self.uploads) - 1
        return self.names[0] + (f" and {others} more" if others else "")


@dataclass
class Slot:
    """New files are only offered. They replace the kept ones once they have been read."""

    kept: Files | None = None
    offered: Files | None = None
    offers: int = 0

    def offer(self, uploads: Sequence[Upload]) -> None:
        self.offered = Files(uploads)
        self.offers += 1

    def accept(self) -> None:
        self.kept, self.offered = self.offered or self.kept, None

    def withdraw(self) -> None:
        self.offered = None

    def clear(self) -> None:
        self.kept = self.offered = None


def training() -> Slot:
    return st.session_state.setdefault("own_training", Slot())


def test() -> Slot:
    return st.session_state.setdefault("own_test", Slot())


def take_files(key: str) -> list[UploadedFile]:
    """The files just given to the uploader called `key`, which Streamlit then lets go of."""
    value = st.session_state[key]
    given = value if isinstance(value, list) else [value]
    # A quick second click calls this again, with markers in place of the files taken.
    files = [file for file in given if isinstance(file, UploadedFile)]
    # Streamlit would hold every file, even a refused one, until the session ended.
    if context := get_script_run_ctx():
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    return files


def uploader(slot: Slot, name: str, label: str, help: str, several: bool = True) -> None:
    """A file uploader that hands its files to `slot`, and is then empty again."""
    key = f"{name}.{slot.offers}"

    def take() -> None:
        if files := take_files(key):
            slot.offer([Upload(file.name, file.getvalue()) for file in files])

    st.file_uploader(label, accept_multiple_files=several, help=help, key=key, on_change=take)
