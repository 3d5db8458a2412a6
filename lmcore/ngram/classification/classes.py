"""Where the classes come from, and holding out some documents of each."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from lmcore.arrays import Ints
from lmcore.errors import LabError
from lmcore.ngram.settings import SplitSettings
from lmcore.text import Corpus
from lmcore.text.documents import Documents

Classes = Mapping[str, Corpus]
"""Each class's name, and its text."""

MOST_CLASSES = 100
ENOUGH_FILES = 10  # With fewer in every class, as with a book each, a document is a sentence.
SAME_IN_ALL = ("unit", "lowercase", "punctuation", "lemmatize")


def class_names(corpus: Corpus) -> list[str]:
    return sorted(set(labels_of(corpus)) - {""})


def classes_of(corpus: Corpus) -> dict[str, Corpus]:
    """The text of each label; failing labels, of each folder; failing folders, of each file."""
    labels, names = labels_of(corpus), class_names(corpus)
    if not names:
        raise LabError("This text has no classes. Give several files, or a table with labels.")
    _check_number(len(names))
    numbers = {name: number for number, name in enumerate(names)}
    of_document = np.array([numbers.get(label, -1) for label in labels])
    of_sentence = of_document[document_numbers(corpus)]
    return {name: corpus.select(np.flatnonzero(of_sentence == numbers[name])) for name in names}


def labels_of(corpus: Corpus) -> list[str]:
    """Each document's class. One that is in no class has ""."""
    documents = corpus.documents
    if documents is None:
        return []
    if any(documents.labels):
        return documents.labels
    names = _file_classes(documents)
    return [names[file] for file in documents.file.tolist()]


def unlabelled_note(corpus: Corpus) -> list[str]:
    """What `classes_of` leaves out, if anything."""
    missing = labels_of(corpus).count("")
    return [f"Documents with no class are left out ({missing:,} of them)."] if missing else []


def _file_classes(documents: Documents) -> list[str]:
    """Each file's folder, or else the file itself. A README beside the folders is in no class."""
    paths = [PurePosixPath(file) for file in documents.files]
    folders = {path.parent for path in paths}
    if len(folders) == 1:
        names = _short_names({path: path.stem for path in paths})
        return [names[path] for path in paths]
    innermost = folders.difference(*(folder.parents for folder in folders))
    kept = innermost if len(innermost) > 1 else folders
    names = _short_names({folder: folder.name for folder in kept})
    return [names.get(path.parent, "") for path in paths]


def _short_names(names: dict[PurePosixPath, str]) -> dict[PurePosixPath, str]:
    """These, if they tell the paths apart; or else the whole paths."""
    are_distinct = len(set(names.values()) - {""}) == len(names)
    return names if are_distinct else {path: str(path) for path in names}


def check_classes(classes: Classes) -> None:
    if len(classes) < 2:
        raise LabError(
            "Classifying needs at least two classes. Give a text for each, or a table with labels."
        )
    _check_number(len(classes))
    for name in SAME_IN_ALL:
        if len({getattr(corpus.preparation, name) for corpus in classes.values()}) > 1:
            raise LabError(f"The classes' texts differ in {name}. Prepare them all in one way.")


def _check_number(classes: int) -> None:
    if classes > MOST_CLASSES:
        raise LabError(
            f"That makes {classes:,} classes, and the limit is {MOST_CLASSES}. Choose another "
            "label column, or put the files of each class in a folder."
        )


def in_documents(classes: Classes) -> dict[str, Corpus]:
    """The classes, cut into what is classified: table rows, files, or else sentences."""
    known = [corpus.documents for corpus in classes.values() if corpus.documents is not None]
    if any(len(documents) >= ENOUGH_FILES or documents.row.any() for documents in known):
        return dict(classes)
    return {name: replace(corpus, documents=None) for name, corpus in classes.items()}


def document_numbers(corpus: Corpus) -> Ints:
    """Each sentence's document. In a corpus that has none, each sentence is one."""
    if corpus.documents is None:
        return np.arange(corpus.sentence_count)
    return corpus.documents.of_sentence


def document_count(corpus: Corpus) -> int:
    return corpus.sentence_count if corpus.documents is None else len(corpus.documents)


def split_classes(
    classes: Classes, settings: SplitSettings = SplitSettings()
) -> tuple[dict[str, Corpus], dict[str, Corpus]]:
    """Training and test texts: the same share of each class's documents is held out, whole."""
    classes = in_documents(classes)
    if not settings.test_share:
        return classes, classes
    train, test, random = {}, {}, np.random.default_rng(settings.seed)
    for name, corpus in classes.items():
        count = document_count(corpus)
        wanted = min(max(round(count * settings.test_share), 1), count - 1)
        is_held_out = (random.permutation(count) < wanted)[document_numbers(corpus)]
        train[name] = corpus.select(np.flatnonzero(~is_held_out))
        if wanted:
            test[name] = corpus.select(np.flatnonzero(is_held_out))
    if not test:
        raise LabError("Each class has only one document, so none can be held out. Add more text.")
    return train, test
