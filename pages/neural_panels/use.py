"""The trained models' heatmaps, their vectors, and the code that makes them again."""

import streamlit as st

from lmcore import LabError, neural
from lmcore.plots.tables.listing import Listing
from lmcore.word2vec.analysis.projection import words_to_map
from pages.neural_panels import handover
from pages.neural_panels.lab import FINALISTS, NO_HISTORY, NeuralLab, RacePlan
from pages.parts import messages, panels
from pages.smoothing_panels import cell, working
from pages.smoothing_panels.compare import heatmaps
from pages.smoothing_panels.study import Study
from pages.state import link
from pages.state.chosen_corpus import ChosenCorpus
from pages.teaching import labs

WORDS_SHOWN, NEIGHBOURS = 10, 5
WHY_NEAR = "These are neighbours because they predict alike, and are predicted alike."
IN_THE_OTHER_LAB = {"ask": "Query them in the word2vec lab", "export": "Download them there"}


def matrices(study: Study) -> None:
    titles = {name: model.title for name, model in study.models.items()}
    explained = cell.smoother("explained", titles, default=neural.NeuralModel.name)
    left, right = st.columns([15, 8], gap="medium")
    with left.container(gap="xsmall"), messages.reported():
        heatmaps.show(study, explained)
    with right.container(gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall"):
            history, word = cell.ask_history(study), cell.ask_word(study)
        cell.mention_unknown(study, history, word)
        working.show(study.models[explained], word, history, titled=True)


def export(lab: NeuralLab) -> None:
    left, right = (column.container(gap="xsmall") for column in st.columns(2, gap="large"))
    with left, messages.reported():
        _vectors(lab)
    with right:
        _code(lab.chosen, lab.runs.current.plan)


def _vectors(lab: NeuralLab) -> None:
    race = lab.race
    if race.diverged:
        raise LabError("This run diverged, so its word vectors mean nothing.")
    vectors = race.vectors()
    if lab.runs.phase == "untrained":
        st.markdown(":orange[The network's word vectors are still random. Press **Train**.]")
        return
    rows = [
        (word, ", ".join(match.word for match in vectors.neighbours(word, NEIGHBOURS)))
        for word in words_to_map(vectors, WORDS_SHOWN)
    ]
    title = f"The network's vectors: {len(vectors):,} words, {vectors.dim} dimensions"
    notice = f"{NO_HISTORY if race.model.order == 1 else WHY_NEAR} {lab.which_network}"
    panels.chart(Listing(["Word", "Nearest"], rows, title, worded=2), "Nearest words", notice)
    with st.container(horizontal=True, gap="xsmall"):
        for tab, label in IN_THE_OTHER_LAB.items():
            if st.button(label, icon=":material/arrow_forward:"):
                handover.give(lab.chosen.title, race.model_epoch, vectors)
                link.put_for("word2vec", "vectors", "neural")
                link.put_for("word2vec", "tab", tab)
                # Otherwise an empty address would be left behind, for Back to find.
                st.switch_page(labs.script("word2vec"), query_params=st.query_params.to_dict())


def _code(text: ChosenCorpus, plan: RacePlan) -> None:
    split = f"ngram.split(corpus, ngram.{plan.split.as_python()})"
    python = (
        f"from lmcore import neural, ngram\n{text.python()}\n"
        f"{'train = corpus' if text.test else f'train, test = {split}'}\n"
        f"ngrams = ngram.{plan.settings.as_python()}\n"
        f"network = neural.{plan.network.as_python()}\n"
        "race = neural.Race.of(train, test, ngrams, network).finish()\n"
        "vectors = race.vectors()\n"
        "print(race.comparison)"
    )
    tested = text.test_arguments() or plan.split.as_options()
    options = [*tested, *plan.settings.as_options(), "--smoothers", ",".join(FINALISTS)]
    files = {upload.name: upload.content for upload in text.files}
    command = ["lmcore", "compare", *text.arguments(), *options]
    # The command trains with the recommended settings only.
    panels.reproduce(python, [] if plan.network.changes() else command, files)
