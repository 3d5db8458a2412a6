"""The smoothers, in the order one would teach them. To add one, list it here."""

from collections.abc import Iterable

from lmcore.errors import LabError
from lmcore.ngram.model import Model
from lmcore.ngram.smoothers.additive import AddOne, Unsmoothed
from lmcore.ngram.smoothers.discounting import AbsoluteDiscounting, LinearDiscounting
from lmcore.ngram.smoothers.good_turing import GoodTuring
from lmcore.ngram.smoothers.interpolation import JelinekMercer, WittenBell
from lmcore.ngram.smoothers.katz import Katz
from lmcore.ngram.smoothers.kneser_ney import KneserNey, ModifiedKneserNey

_CLASSIC = (AddOne, GoodTuring, Katz, AbsoluteDiscounting, LinearDiscounting, KneserNey)
_EXTRA = (ModifiedKneserNey, WittenBell, JelinekMercer)

SMOOTHERS: dict[str, type[Model]] = {kind.name: kind for kind in (Unsmoothed, *_CLASSIC, *_EXTRA)}
CLASSIC = tuple(kind.name for kind in _CLASSIC)
ALL = CLASSIC + tuple(kind.name for kind in _EXTRA)


def smoothers_named(names: Iterable[str]) -> list[type[Model]]:
    names = list(dict.fromkeys(names))
    if not names:
        raise LabError("Choose at least one smoother.")
    for name in names:
        if name not in SMOOTHERS:
            raise LabError(f"There is no smoother {name!r}. Choose from {', '.join(SMOOTHERS)}.")
    return [SMOOTHERS[name] for name in names]
