"""`lmcore classify`: which class's language model finds a document most likely."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np

from lmcore import ngram
from lmcore.cli.models import model_options, model_settings, smoother_names
from lmcore.cli.options import options_for, settings_from
from lmcore.cli.reading import corpus_from
from lmcore.cli.terminal import note, progress_bar, result
from lmcore.display import plain_table
from lmcore.errors import LabError
from lmcore.ngram.classification import Classifier, ClassifierComparison, Verdict
from lmcore.ngram.classification.classes import Classes, unlabelled_note
from lmcore.ngram.classification.classifier import DEFAULT_SMOOTHER
from lmcore.progress import Progress
from lmcore.text import FileOptions, Preparation

CLUES_SHOWN = 3


@click.command()
@click.argument("documents", metavar="[DOCUMENT]...", nargs=-1)
@click.option(
    "--class",
    "named",
    metavar="NAME=FILE",
    multiple=True,
    help="A class and its training text. Repeat it for each class, and for more files of one.",
)
@click.option(
    "--labelled",
    metavar="FILE",
    multiple=True,
    help="Instead: a table with a label column, or a folder with a file or folder for each class.",
)
@click.option(
    "--test", metavar="FILE", multiple=True, help="A labelled test text. Nothing is then held out."
)
@click.option(
    "--smoother",
    metavar="NAME",
    help=f"One of {', '.join(ngram.SMOOTHERS)}; by default, {DEFAULT_SMOOTHER}. With no DOCUMENT, "
    "a list or all; by default, the six classic ones.",
)
@click.option(
    "--priors",
    metavar="NAME=P,...",
    default="equal",
    help="Classes that are not named share the rest. Or: equal (the default), or documents.",
)
@click.option("--rows", is_flag=True, help="Classify each row of a table, not the whole file.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@model_options
@options_for(ngram.SplitSettings)
@options_for(Preparation)
def classify(
    documents: tuple[str, ...],
    named: tuple[str, ...],
    labelled: tuple[str, ...],
    test: tuple[str, ...],
    smoother: str | None,
    priors: str,
    rows: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Give each DOCUMENT the class whose language model finds it most likely.

    With no DOCUMENT, hold out some of each class, and print each smoother's accuracy on that.
    """
    if bool(named) == bool(labelled):
        raise LabError("Give either --class NAME=FILE for each class, or --labelled FILE.")
    if test and documents:
        raise LabError("Give documents to classify, or --test before each test file, but not both.")
    listed = smoother or (DEFAULT_SMOOTHER if documents else ",".join(ngram.CLASSIC))
    smoothers = smoother_names(listed, ngram.SMOOTHERS)
    if documents and len(smoothers) > 1:
        raise LabError("Documents are classified with one smoother. Name only one.")
    settings, split = model_settings(options), settings_from(ngram.SplitSettings, options)

    with progress_bar() as progress:
        preparation = settings_from(Preparation, options)
        if named:
            classes = _named_classes(named, preparation, progress)
        else:
            classes = _labelled_classes(labelled, preparation, progress, "Training")
        if documents:
            fitted = ngram.fit_classifier(classes, smoothers[0], settings, priors, progress)
            verdicts = list(_verdicts(fitted, documents, rows, progress))
        else:
            if test:
                preparation = next(iter(classes.values())).preparation
                texts = classes, _labelled_classes(test, preparation, progress, "Test")
            else:
                texts = ngram.split_classes(classes, split)
            compared = ngram.compare_classifiers(*texts, settings, smoothers, priors, progress)
    if documents:
        _print_verdicts(verdicts, fitted, as_json)
    else:
        _print_accuracies(compared, as_json)


def _named_classes(named: Sequence[str], preparation: Preparation, progress: Progress) -> Classes:
    files = defaultdict(list)
    for argument in named:
        name, _, file = argument.partition("=")
        if not name or not file:
            raise LabError(
                f"Give --class a name and a file, as in spam=junk.txt, not {argument!r}."
            )
        files[name].append(file)
    classes = {}
    for name in files:
        classes[name] = corpus_from(files[name], preparation, progress, f"Class {name}")
        preparation = classes[name].preparation  # The first text's language holds for all.
    return classes


def _labelled_classes(
    files: Sequence[str], preparation: Preparation, progress: Progress, role: str
) -> Classes:
    corpus = corpus_from(files, preparation, progress, role)
    classes = ngram.classes_of(corpus)
    note(" ".join([f"{role} classes: {', '.join(classes)}.", *unlabelled_note(corpus)]))
    return classes


def _verdicts(
    classifier: Classifier, arguments: Sequence[str], rows: bool, progress: Progress
) -> Iterator[tuple[str, Verdict]]:
    """A file is called as it was typed. One in a folder or an archive has its own name."""
    for argument in arguments:
        corpus = corpus_from([argument], classifier.lexicon.tokenizer.preparation, progress)
        documents = corpus.documents
        assert documents is not None
        if rows:
            names = [documents.name(number) for number in range(len(documents))]
            yield from zip(names, classifier.classify_each(corpus), strict=True)
            continue
        files, of_sentence = np.unique(documents.file[documents.of_sentence], return_inverse=True)
        names = [documents.files[file] for file in files]
        path = FileOptions.from_argument(argument)[0]
        if len(names) == 1 and not Path(path).is_dir():
            names = [path]
        yield from zip(names, classifier.classify_each(corpus, of_sentence), strict=True)


def _print_verdicts(
    verdicts: list[tuple[str, Verdict]], classifier: Classifier, as_json: bool
) -> None:
    undecided = [f"{name}: {verdict.summary}" for name, verdict in verdicts if not verdict.label]
    for line in classifier.notes + undecided:
        note(line)
    if as_json:
        results = [
            {"document": name, "label": verdict.label, "log2_probability": _finite(verdict)}
            for name, verdict in verdicts
        ]
        result(json.dumps({"results": results}, ensure_ascii=False))
        return
    rows = [
        [name, verdict.label or "-", f"{verdict.margin:,.2f}", _tipped_by(verdict)]
        for name, verdict in verdicts
    ]
    result(plain_table([["document", "label", "margin_bits", "tipped_by"], *rows]))


def _finite(verdict: Verdict) -> dict[str, float | None]:
    return {name: x if math.isfinite(x) else None for name, x in verdict.log2_probability.items()}


def _tipped_by(verdict: Verdict) -> str:
    in_favour = [clue for clue in verdict.clues(4 * CLUES_SHOWN) if clue.bits > 0 and verdict.label]
    return ", ".join(" ".join(clue.ngram) for clue in in_favour[:CLUES_SHOWN]) or "-"


def _print_accuracies(compared: ClassifierComparison, as_json: bool) -> None:
    for line in compared.notes:
        note(line)
    for name, classifier in compared.classifiers.items():
        for line in classifier.notes:
            note(f"{name}: {line}")
    if as_json:
        everything = {"classes": compared.classes, "results": compared.results()}
        result(json.dumps(everything, ensure_ascii=False))
    else:
        result("\n\n".join(map(plain_table, compared.tables())))
