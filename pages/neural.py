"""The neural page: race a network against the smoothers, see why it wins, and look inside it."""

from pages.neural_panels import inside, race, significance, toolbar, use, why
from pages.neural_panels.lab import NeuralLab, opened
from pages.neural_panels.race import once_finished
from pages.parts import corpus_choice, views
from pages.smoothing_panels.use import samples, sentence

VIEWS: views.Views[NeuralLab] = {
    "Race": {"train": ("Race", race.show)},
    "Why": {
        "bits": ("Where the bits go", once_finished(why.bits, "bits")),
        "similar": ("An unseen pair", once_finished(why.similar, "similar")),
        "mixture": ("The mixture", once_finished(why.mixture, "mixture")),
        "significance": ("Is it real?", once_finished(significance.show, "significance")),
    },
    "Inside": {"forward": ("Forward pass", inside.show)},
    "Try it": {
        "sentence": ("Score a sentence", once_finished(sentence.show, "scoring")),
        "generate": ("Generate", once_finished(samples.show, "generating")),
        "heatmaps": ("Heatmaps", once_finished(use.matrices, "matrices")),
    },
    "Export": {"export": ("Vectors and code", use.export)},
}

chosen = corpus_choice.chosen()
buttons = toolbar.begin(chosen)
lab = opened(chosen, toolbar.plan(), toolbar.full_speed())
toolbar.finish(lab, buttons)
lab.transport.refusal_note()
views.show(VIEWS, lab, lab.transport.outdated_note)
lab.transport.start()
