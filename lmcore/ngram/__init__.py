"""Counts -> smoother -> model -> scores, explanations, samples and exports.

Read `lexicon`, `counts`, `language_model`, `model` and `smoothers` first. Each module of `analysis`
asks one question of a model or a `Comparison`.
"""

from lmcore.ngram.analysis.block import Block
from lmcore.ngram.analysis.experiments import by_order, by_parameter, by_training_size, tune
from lmcore.ngram.analysis.explanation import explain
from lmcore.ngram.analysis.frequencies import top_ngrams, unseen_shares
from lmcore.ngram.analysis.held_out import held_out_counts
from lmcore.ngram.analysis.mass import bits_spent, next_words
from lmcore.ngram.analysis.sampling import SamplingSettings, generate
from lmcore.ngram.analysis.sentence import score_sentence
from lmcore.ngram.analysis.significance import bootstrap
from lmcore.ngram.classification import (
    Classifier,
    ClassifierComparison,
    Verdict,
    classes_of,
    compare_classifiers,
    fit_classifier,
    split_classes,
)
from lmcore.ngram.comparison import Comparison, compare
from lmcore.ngram.conventions import CONVENTIONS, convention_of
from lmcore.ngram.exports.arpa import to_arpa
from lmcore.ngram.exports.files import export
from lmcore.ngram.fitting import count, fit, score, split
from lmcore.ngram.homework.checking import check
from lmcore.ngram.homework.diagnosis import why_different, why_different_perplexity
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lexicon import Lexicon
from lmcore.ngram.memory import highest_order, peak_bytes
from lmcore.ngram.model import Model
from lmcore.ngram.settings import NgramSettings, SplitSettings
from lmcore.ngram.smoothers import ALL, CLASSIC, SMOOTHERS

__all__ = [
    "ALL",
    "CLASSIC",
    "CONVENTIONS",
    "SMOOTHERS",
    "Block",
    "Classifier",
    "ClassifierComparison",
    "Comparison",
    "LanguageModel",
    "Lexicon",
    "Model",
    "NgramSettings",
    "SamplingSettings",
    "SplitSettings",
    "Verdict",
    "bits_spent",
    "bootstrap",
    "by_order",
    "by_parameter",
    "by_training_size",
    "check",
    "classes_of",
    "compare",
    "compare_classifiers",
    "convention_of",
    "count",
    "explain",
    "export",
    "fit",
    "fit_classifier",
    "generate",
    "held_out_counts",
    "highest_order",
    "next_words",
    "peak_bytes",
    "score",
    "score_sentence",
    "split",
    "split_classes",
    "to_arpa",
    "top_ngrams",
    "tune",
    "unseen_shares",
    "why_different",
    "why_different_perplexity",
]
