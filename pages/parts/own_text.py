import streamlit as st


def take_files(key: str) -> list:  # type: ignore[type-arg]
    return [file for file in [st.session_state[key]] if hasattr(file, "getvalue")]
