"""The smoothing page: which smoother predicts best, and why."""

from pages.parts import corpus_choice, views
from pages.smoothing_panels import experiments, export, significance, study, toolbar
from pages.smoothing_panels.compare import overview, scores, workings
from pages.smoothing_panels.how import continuation, counting, evidence, mass, weights
from pages.smoothing_panels.use import answer, classify, samples, sentence

VIEWS: views.Views[study.Study] = {
    "Compare": {
        "explain": ("Heatmaps", overview.show),
        "scores": ("Scores", scores.show),
        "workings": ("All the workings", workings.show),
    },
    "How it works": {
        "counts": ("Count and divide", counting.show),
        "mass": ("Where the mass goes", mass.show),
        "evidence": ("Good-Turing", evidence.show),
        "continuation": ("Kneser-Ney", continuation.show),
        "weights": ("Interpolation", weights.show),
    },
    "Try it": {
        "sentence": ("Score a sentence", sentence.show),
        "generate": ("Generate", samples.show),
        "classify": ("Classify", classify.show),
        "answer": ("Check my answer", answer.show),
    },
    "Experiments": {
        "experiments": ("Vary one thing", experiments.show),
        "significance": ("Is it real?", significance.show),
    },
    "Export": {"export": ("Export", export.show)},
}

text = corpus_choice.chosen()
toolbar.show(text)
if current := study.latest(text, toolbar.request, compared=views.current(VIEWS) != "classify"):
    views.show(VIEWS, current)
