"""Vectors out and in, and the lines that make them again outside the app."""

from dataclasses import replace
from functools import partial

import streamlit as st

from lmcore.word2vec import files
from pages.parts import controls, messages, panels, uploads
from pages.word2vec_panels import own_files, sources, words
from pages.word2vec_panels.lab import Word2vecLab
from pages.word2vec_panels.offers import ChosenVectors

# Each file's label, its writer, and about how many bytes it gives to a number.
DOWNLOADS = {
    "vectors.txt": ("word2vec text", files.to_text, 13),
    "vectors.bin": ("word2vec binary", files.to_binary, 4),
    "vectors.tsv": ("Projector vectors", files.to_projector_vectors, 13),
    "metadata.tsv": ("Projector words", files.to_projector_metadata, 0),
}


def show(lab: Word2vecLab) -> None:
    left, right = (column.container(gap="xsmall") for column in st.columns(2, gap="large"))
    with left:
        with st.container(gap="xsmall"), messages.reported():
            source = sources.chosen(lab)
            _downloads(lab, source)
            with right:
                _reproduce(lab, source)
        _loading()


def _downloads(lab: Word2vecLab, source: ChosenVectors) -> None:
    vectors = source.vectors
    histories = {f"run{kept.number}": kept.result.history for kept in lab.runs.kept}
    history = lab.player.run.history() if source.name == "run" else histories.get(source.name)
    st.markdown("**Download**")
    with st.container(horizontal=True, gap="xsmall"):
        if not source.diverged:
            for name, (label, write, bytes_a_number) in DOWNLOADS.items():
                size = vectors.matrix.size * bytes_a_number
                panels.download(label, name, partial(write, vectors), size)
        if history:
            panels.download("Loss as CSV", "loss.csv", lambda: [history.to_csv()])
    st.caption(
        "A file could not say that its vectors are worthless, so only the loss is offered."
        if source.diverged
        else f"{len(vectors):,} words of {vectors.dim} dimensions. gensim reads the word2vec files "
        "with `KeyedVectors.load_word2vec_format`; the Embedding Projector takes its pair."
    )


def _loading() -> None:
    own = own_files.current()
    st.markdown("**Explore other vectors**")
    label = "A word2vec or GloVe file, text or binary, or the Projector's pair"
    uploads.uploader("vectors file", label, own.take_vectors, several=True)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        controls.control("first_words", own_files.FIRST_WORDS, step=10_000, placeholder="All")
        if file := own.latest_vectors:
            rule = replace(own_files.ENCODING, label=f"Encoding of {messages.plain(file.name)}")
            options = controls.bound("vectors_encoding", file.encoding, own.name_encoding)
            controls.draw(rule, file.encoding, **options)
            st.button("Remove the file", on_click=own.remove_vectors)
    if own.problem:
        messages.error(own.problem)
        own.problem = None


def _reproduce(lab: Word2vecLab, source: ChosenVectors) -> None:
    if not source.recipe:
        st.markdown("The lab that made these vectors shows the code for them.")
        return
    python = (
        f"{source.recipe.python}\nprint(vectors.neighbours({words.examples(source.vectors)[2]!r}))"
    )
    reads_this_text = lab.plan.text.python in python
    needed = {upload.name: upload.content for upload in lab.chosen.uploads if reads_this_text}
    panels.reproduce(python, () if source.diverged else source.recipe.command, needed)
    if source.name == "run" and lab.runs.phase in ("untrained", "training"):
        st.caption("This gives the vectors that the run will have when it has finished.")
