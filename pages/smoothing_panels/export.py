"""Downloads, and the code that reproduces the comparison."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import streamlit as st

from lmcore.ngram import CLASSIC, Block, Comparison
from lmcore.ngram.exports.arpa import arpa_obstacle
from lmcore.ngram.exports.files import WHOLE_MATRIX_LIMIT, files
from pages.parts import messages, panels
from pages.smoothing_panels import cell
from pages.smoothing_panels.compare import heatmaps
from pages.smoothing_panels.study import Study

LARGEST_DOWNLOAD = 5_000_000  # n-grams. A download is built in memory.
BYTES_PER_NGRAM = 40


def show(study: Study) -> None:
    left, right = st.columns([1, 2], gap="medium")
    with left:
        _downloads(study)
    with right:
        needed = {upload.name: upload.content for upload in study.text.files}
        if vocabulary := study.request.settings.vocabulary:
            needed["vocabulary.txt"] = str(vocabulary).encode()
        panels.reproduce(_python(study), _command(study), needed)


def _downloads(study: Study) -> None:
    name = cell.ask_smoother("exported", "Smoother", "The model to export.", study.titles)
    labels = {
        f"{name}.arpa": "ARPA model",
        f"{name}.csv": "Probability matrix",
        "vocabulary.csv": "Word ids",
        "results.csv": "Results table",
    }
    available = files(study.comparison, heatmaps.chosen_block(study))
    if obstacle := arpa_obstacle(study.comparison.models[name]):
        st.caption(messages.plain(obstacle))
    elif study.comparison.counts.size > LARGEST_DOWNLOAD:
        del labels[f"{name}.arpa"]
        st.caption(
            f"This model has over {LARGEST_DOWNLOAD:,} n-grams, too many to download as ARPA. "
            "Add `--export FOLDER` to the command."
        )
    for file in filter(available.__contains__, labels):
        make = partial(_file, file, study.finder(), *heatmaps.chosen_words(study))
        size = BYTES_PER_NGRAM * study.comparison.counts.size if file.endswith(".arpa") else 0
        panels.download(labels[file], file, make, size)
    st.caption(
        f"The matrix is whole up to {WHOLE_MATRIX_LIMIT:,} words and {WHOLE_MATRIX_LIMIT:,} "
        "histories. Past that, it is the block in the heatmaps."
    )


def _file(
    name: str, find: Callable[[], Comparison], words: Sequence[str], size: int
) -> Iterable[bytes]:
    comparison = find()
    return files(comparison, Block.of(comparison.counts, words, size))[name]()


def _python(study: Study) -> str:
    request = study.request
    split = f"train, test = ngram.split(corpus, ngram.{request.split.as_python()})"
    return (
        f"from lmcore import ngram\n{study.text.python()}\n"
        f"{'train = corpus' if study.text.test else split}\n"
        f"settings = ngram.{request.settings.as_python()}\n"
        f"smoothers = {list(request.smoothers)}\n"
        "for name, score in ngram.compare(train, test, settings, smoothers).scores.items():\n"
        "    print(name, score.perplexity)"
    )


def _command(study: Study) -> list[str]:
    request, text = study.request, study.text
    test = text.test_arguments() or request.split.as_options()
    smoothers = [] if request.smoothers == CLASSIC else ["--smoothers", ",".join(request.smoothers)]
    options = [*test, *request.settings.as_options(), *smoothers]
    return ["lmcore", "compare", *text.arguments(), *options]
