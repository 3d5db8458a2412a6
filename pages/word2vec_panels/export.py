"""Vectors out and in, and the lines that reproduce the run outside the app."""

from collections.abc import Callable, Iterator

import streamlit as st

from lmcore.cli.options import flag
from lmcore.word2vec import Vectors, files
from lmcore.word2vec.run import HELD_OUT_SHARE
from pages.parts import panels
from pages.word2vec_panels import uploads, words
from pages.word2vec_panels.desk import Bench

DOWNLOADS = {
    "vectors.txt": ("word2vec text", files.to_text),
    "vectors.bin": ("word2vec binary", files.to_binary),
    "vectors.tsv": ("Projector vectors", files.to_projector_vectors),
    "metadata.tsv": ("Projector words", files.to_projector_metadata),
}


def show(bench: Bench) -> None:
    vectors = words.subject(bench).vectors
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Download", anchor=False)
        with st.container(horizontal=True):
            for name, (label, write) in DOWNLOADS.items():
                _download(label, name, _on_click(write, vectors))
            _download("Loss as CSV", "loss.csv", bench.run.history().to_csv)
        st.caption(
            f"{len(vectors):,} words of {vectors.dim} dimensions. gensim reads the word2vec files "
            "with `KeyedVectors.load_word2vec_format`; the Embedding Projector takes its pair."
        )
        st.subheader("Explore other vectors", anchor=False)
        uploads.file_into("loaded", "A word2vec file, text or binary", files.load_vectors)
    with right:
        st.subheader("Reproduce this run", anchor=False)
        _reproduce(bench)


def _on_click(write: Callable[[Vectors], Iterator[bytes]], vectors: Vectors) -> Callable[[], bytes]:
    return lambda: b"".join(write(vectors))


def _download(label: str, name: str, build: Callable[[], bytes]) -> None:
    st.download_button(label, build, name, icon=":material/download:", on_click="ignore")


def _reproduce(bench: Bench) -> None:
    changes, held_out = bench.run.settings.changes(), bench.run.held_out
    settings = ", ".join(f"{name}={value!r}" for name, value in changes.items())
    with bench.player.still() as run:
        word = words.examples(run.vectors())[2]
    python = (
        f"from lmcore.word2vec import Run, TrainingSettings\n{bench.chosen.python()}\n"
        f"settings = TrainingSettings({settings})\n"
        f"run = Run(corpus, settings{', held_out=True' if held_out else ''}).finish()\n"
        f"vectors = run.vectors()\nprint(vectors.neighbours({word!r}))"
    )
    command = ["lmcore", "embed", *bench.chosen.arguments(), "--out", "vectors.txt"]
    for name, value in changes.items():
        command += [flag(name)] if value is True else [flag(name), str(value)]
    panels.reproduce(python, command)
    if held_out:
        st.caption(
            f"The command also trains on the {HELD_OUT_SHARE:.0%} of sentences that this run holds "
            "out, so its vectors differ. Turn the held-out loss off to match it exactly."
        )
