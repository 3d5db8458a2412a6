"""Downloads, and the code that reproduces the comparison."""

import streamlit as st

from lmcore.ngram import CLASSIC
from lmcore.ngram.exports.files import WHOLE_MATRIX_LIMIT, files
from pages.parts import controls, panels
from pages.smoothing_panels import heatmaps
from pages.smoothing_panels.study import Study

LARGEST_DOWNLOAD = 5_000_000  # n-grams. A download is built in memory, at about 40 bytes each.


def show(study: Study) -> None:
    available = files(study.comparison, heatmaps.chosen_block(study))
    if study.comparison.counts.size > LARGEST_DOWNLOAD:
        available = {file: make for file, make in available.items() if not file.endswith(".arpa")}
        st.info(
            f"These models have over {LARGEST_DOWNLOAD:,} n-grams, too many to download as ARPA. "
            "Add `--export FOLDER` to the command below."
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = controls.choice(
            "exported", "Smoother", "The model to export.", study.titles, width=200
        )
        downloads = {
            f"{name}.arpa": "ARPA model",
            f"{name}.csv": "Probability matrix",
            "vocabulary.csv": "Word ids",
            "results.csv": "Results table",
        }
        for file, label in downloads.items():
            if file in available:
                panels.download(label, file, available[file])
    st.caption(
        f"The matrix is whole up to {WHOLE_MATRIX_LIMIT:,} words and {WHOLE_MATRIX_LIMIT:,} "
        "histories. Past that, it is the block in the heatmaps."
    )
    panels.reproduce(_python(study), _command(study))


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
    return [
        "lmcore",
        "compare",
        *text.arguments(),
        *test,
        *request.settings.as_options(),
        *smoothers,
    ]
