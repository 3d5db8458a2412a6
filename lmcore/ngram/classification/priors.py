"""P(c): how likely each class is before the document is read."""

from collections.abc import Mapping

from lmcore.errors import LabError
from lmcore.ngram.classification.classes import Classes, document_count, in_documents
from lmcore.ngram.settings import read_number

NAMED_PRIORS = {"equal": "Equal", "documents": "By size"}
TOLERANCE = 1e-6

Priors = str | Mapping[str, float]
"""One of NAMED_PRIORS, or numbers for some classes: `{"spam": 0.3}` or `"spam=0.3,ham=0.7"`."""


def priors_for(classes: Classes, priors: Priors) -> dict[str, float]:
    """A probability for every class. Those that are given none share what is left."""
    if priors == "documents":
        sizes = {name: document_count(text) for name, text in in_documents(classes).items()}
        return {name: size / sum(sizes.values()) for name, size in sizes.items()}
    given = _read(priors) if isinstance(priors, str) else dict(priors)
    if stray := [name for name in given if name not in classes]:
        raise LabError(f"There is no class {stray[0]!r}. The classes are {', '.join(classes)}.")
    left, others = 1 - sum(given.values()), len(classes) - len(given)
    adds_up = left > TOLERANCE if others else abs(left) <= TOLERANCE
    if not adds_up or not all(prior >= 0 for prior in given.values()):
        raise LabError(
            f"Priors must be 0 or more, and sum to 1 over all {len(classes)} classes; these sum to "
            f"{1 - left:.6g}. Write a third as 1/3."
        )
    return {name: given[name] if name in given else left / others for name in classes}


def _read(text: str) -> dict[str, float]:
    if text == "equal":
        return {}
    entries = [entry.rpartition("=") for entry in text.split(",")]
    given = {name.strip(): number for name, _, number in entries}
    if "" in given or len(given) < len(entries):
        raise LabError("Give priors as equal, documents, or NAME=P,... with each class named once.")
    return {name: read_number(number) for name, number in given.items()}
