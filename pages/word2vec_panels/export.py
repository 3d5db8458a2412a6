"""Vectors out and in, and the lines that reproduce the run outside the app."""

from functools import partial

import streamlit as st

from lmcore.word2vec import files
from lmcore.word2vec.recording.run import HELD_OUT_SHARE
from pages.parts import panels
from pages.word2vec_panels import sources, uploads, words
from pages.word2vec_panels.lab import Lab

DOWNLOADS = {
    "vectors.txt": ("word2vec text", files.to_text),
    "vectors.bin": ("word2vec binary", files.to_binary),
    "vectors.tsv": ("Projector vectors", files.to_projector_vectors),
    "metadata.tsv": ("Projector words", files.to_projector_metadata),
}


def show(lab: Lab) -> None:
    vectors = sources.picker(lab).vectors
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Download", anchor=False)
        with st.container(horizontal=True):
            for name, (label, write) in DOWNLOADS.items():
                panels.download(label, name, partial(write, vectors))
            history = lab.player.run.history()
            panels.download("Loss as CSV", "loss.csv", lambda: [history.to_csv()])
        st.caption(
            f"{len(vectors):,} words of {vectors.dim} dimensions. gensim reads the word2vec files "
            "with `KeyedVectors.load_word2vec_format`; the Embedding Projector takes its pair."
        )
        st.subheader("Explore other vectors", anchor=False)
        uploads.file_into("vectors", "A word2vec file, text or binary", files.load_vectors)
    with right:
        st.subheader("Reproduce this run", anchor=False)
        _reproduce(lab)


def _reproduce(lab: Lab) -> None:
    settings, held_out = lab.player.run.settings, lab.player.run.held_out
    with lab.player.still() as run:
        word = words.examples(run.vectors())[2]
    python = (
        f"from lmcore.word2vec import Run, TrainingSettings\n{lab.chosen.python()}\n"
        f"settings = {settings.as_python()}\n"
        f"run = Run(corpus, settings{', held_out=True' if held_out else ''}).finish()\n"
        f"vectors = run.vectors()\nprint(vectors.neighbours({word!r}))"
    )
    arguments = [*lab.chosen.arguments(), *settings.as_options()]
    panels.reproduce(python, ["lmcore", "embed", *arguments, "--out", "vectors.txt"])
    if held_out:
        st.caption(
            f"The command also trains on the {HELD_OUT_SHARE:.0%} of sentences that this run holds "
            "out, so its vectors differ. Turn the held-out loss off to match it exactly."
        )
