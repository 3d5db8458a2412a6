"""Why is my answer different? A student's own value for a cell or a perplexity."""

import streamlit as st

from lmcore import ngram
from lmcore.ngram.homework.diagnosis import Cause, Diagnosis
from pages.parts import controls, messages
from pages.smoothing_panels import cell, working
from pages.smoothing_panels.study import Study
from pages.state import link

CHECKED = {"cell": "A probability", "perplexity": "A perplexity"}
SENTENCE_HELP = "A sentence of your own. Leave it empty for the whole test text."
ANSWER_HELP = "A fraction such as 3/14, or a decimal with all the digits that you have."


def show(study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        meaning = "What you worked out."
        of = controls.choice("of", "Check", meaning, CHECKED, st.segmented_control, required=True)
        titles = {name: model.title for name, model in study.models.items()}
        first = study.request.smoothers[0]
        name = cell.ask_smoother("explained", "Smoother", "The one that you used.", titles, first)
        if of == "cell":
            asked = cell.ask_history(study, width=170), cell.ask_word(study, width=170)
        else:
            sentence = controls.text(
                "sentence", "Of the sentence", SENTENCE_HELP, placeholder="The test text", width=356
            )
            asked = sentence, ""
        answer = controls.text("answer", "Your answer", ANSWER_HELP, width=170)
    (cell.mention_reading if of == "cell" else cell.mention_unknown)(study, *asked)
    if not answer.strip():
        st.markdown(
            "Type your answer, and the lab will look for the convention or the slip that gives it. "
            "For an exercise's own sentences, use **Paste text** on the Corpus page, and set the "
            "test share to 0 under **Counting**."
        )
        return

    def diagnose() -> Diagnosis:
        model = study.models[name]
        if of == "cell":
            history, word = asked
            return ngram.why_different(answer, study.train, model, word, history)
        test = asked[0] if asked[0].strip() else study.test
        return ngram.why_different_perplexity(answer, study.train, test, model)

    needs = 2 * study.peak_bytes()
    diagnosis = study.cached(("answer", of, name, asked, answer), diagnose, needs)
    with st.container(key="diagnosis", gap="xsmall"):
        _report(study, diagnosis)


def _report(study: Study, diagnosis: Diagnosis) -> None:
    (st.success if diagnosis.agrees else st.info)(messages.plain(diagnosis.message))
    with st.grid(2, min_column_width=420, gap="xsmall"):
        with st.card("The lab's way"):
            _worked(working.vocabulary(study.lexicon), diagnosis.ours)
        for place, cause in enumerate(diagnosis.causes):
            with st.card(
                "A slip that gives yours" if cause.slip else "A convention that gives yours"
            ):
                _worked(messages.plain(cause.description), cause)
                if cause.convention:
                    st.button(
                        "Count this way on the whole page",
                        f"adopt {place}",
                        on_click=_adopt,
                        args=(study.request.settings, cause.settings),
                    )


def _worked(heading: str, cause: Cause) -> None:
    st.markdown("  \n".join([heading, *map(working.formula, cause.latex)]))


def _adopt(old: ngram.NgramSettings, new: ngram.NgramSettings) -> None:
    for name in old.rules():
        if getattr(old, name) != getattr(new, name):
            link.put(name, new.changes().get(name))
