"""The student's own sentence, token by token."""

from lmcore import ngram
from lmcore.ngram.analysis.sentence import example_sentence
from lmcore.ngram.typed import typed_sentences
from lmcore.plots.surprisal import surprisal_grid
from pages.parts import controls, panels
from pages.smoothing_panels.study import Study


def show(study: Study) -> None:
    example = example_sentence(study.test)
    typed = controls.text(
        "sentence",
        "Your sentence",
        "It is prepared as the corpus was. Until you type one, a test sentence is shown.",
        placeholder=" ".join(example.sentence(0)),
    )
    sentence = typed_sentences(typed, study.train) if typed.strip() else example
    panels.chart(
        surprisal_grid(ngram.score_sentence(study.comparison, sentence)),
        "The surprisal of each token under each smoother",
        "Each cell is a surprisal in bits, darker if higher, with the order of the longest n-gram "
        "that matched in brackets. The bold figure is the sentence's perplexity. "
        "Try swapping two words.",
    )
