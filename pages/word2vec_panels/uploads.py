"""Files that stay on the desk. Streamlit's uploader forgets its file when its tab is closed."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from lmcore import LabError
from pages.parts import messages, own_text


def file_into(
    place: Literal["questions", "vectors"], label: str, read: Callable[[bytes], object]
) -> None:
    """An uploader that puts a file's name and content on the desk. A bad file changes nothing."""
    turn, problem = f"word2vec {place} uploads", f"word2vec {place} problem"
    key = f"word2vec {place} {st.session_state.setdefault(turn, 0)}"

    def take() -> None:
        for file in own_text.take_files(key):
            st.session_state[turn] += 1  # A new key empties the uploader.
            try:
                setattr(
                    st.session_state["word2vec files"], place, (file.name, read(file.getvalue()))
                )
            except LabError as error:
                st.session_state[problem] = LabError(f"{file.name}: {error}")

    st.file_uploader(label, key=key, on_change=take)
    if error := st.session_state.pop(problem, None):
        messages.error(error)
