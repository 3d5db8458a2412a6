"""Classifying with language models: one for each class, all over one vocabulary.

A document d goes to the class c with the highest log P(c) + log P(d | c). At order 1 with add-one
smoothing, that is naive Bayes.
"""

from lmcore.ngram.classification.classes import classes_of, split_classes
from lmcore.ngram.classification.classifier import Classifier, fit_classifier
from lmcore.ngram.classification.comparison import ClassifierComparison, compare_classifiers
from lmcore.ngram.classification.verdict import Verdict

__all__ = [
    "Classifier",
    "ClassifierComparison",
    "Verdict",
    "classes_of",
    "compare_classifiers",
    "fit_classifier",
    "split_classes",
]
