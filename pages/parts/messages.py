"""Messages, and users' own words inside them. Streamlit reads nearly all text as Markdown."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from lmcore import LabError
from lmcore.progress import Progress

# Backslashes don't stop `:smile:`, `www.` or `->` from being rewritten. A code span does.
_MARKUP = re.compile(r"[\\`*~$<>\[\]&#|@]|(?<![^\W_])_|_(?![^\W_])|:\S|www\.|--")
_LIST_MARK = re.compile(r"^(\d*)((?<=\d)[.)]|^[-+=])")


def code(text: str) -> str:
    """Markdown that shows a user's word exactly, in a box."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {' '.join(text.splitlines())} {fence}"


def plain(text: str) -> str:
    """Markdown that shows a sentence as typed. Only words that look like markup are boxed."""
    words = (code(word) if _MARKUP.search(word) else word for word in text.split())
    return _LIST_MARK.sub(r"\1\\\2", " ".join(words))


def error(problem: LabError) -> None:
    st.error(plain(str(problem)), icon=":material/error:")


@contextmanager
def reported() -> Iterator[None]:
    """Show a LabError as a message, and carry on after the block."""
    try:
        yield
    except LabError as problem:
        error(problem)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears only if the work turns out to be slow, and goes when it is done."""
    slot, due = st.empty(), time.monotonic() + 0.25

    def show(task: str, done: float) -> None:
        if time.monotonic() > due:
            slot.progress(done, plain(task))

    try:
        yield show
    finally:
        slot.empty()
