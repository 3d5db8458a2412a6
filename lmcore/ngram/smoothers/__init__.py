"""The smoothers, in the order one would teach them. To give one a name everywhere, list it here."""

from collections.abc import Iterable, Mapping
from inspect import isabstract

from lmcore.errors import LabError
from lmcore.ngram.counts import Counts
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lexicon import Lexicon
from lmcore.ngram.model import Model
from lmcore.ngram.settings import NgramSettings
from lmcore.ngram.smoothers.additive import AddOne, Unsmoothed
from lmcore.ngram.smoothers.discounting import AbsoluteDiscounting, LinearDiscounting
from lmcore.ngram.smoothers.good_turing import GoodTuring
from lmcore.ngram.smoothers.interpolation import Interpolation
from lmcore.ngram.smoothers.katz import Katz
from lmcore.ngram.smoothers.kneser_ney import KneserNey, ModifiedKneserNey
from lmcore.ngram.smoothers.mixing import JelinekMercer, WittenBell
from lmcore.ngram.smoothers.stupid_backoff import StupidBackoff

_CLASSIC = (AddOne, GoodTuring, Katz, AbsoluteDiscounting, LinearDiscounting, KneserNey)
_EXTRA = (ModifiedKneserNey, WittenBell, JelinekMercer, Interpolation)

SMOOTHERS: dict[str, type[Model]] = {
    kind.name: kind for kind in (Unsmoothed, *_CLASSIC, *_EXTRA, StupidBackoff)
}
CLASSIC = tuple(kind.name for kind in _CLASSIC)
ALL = CLASSIC + tuple(kind.name for kind in _EXTRA)  # every one that gives a finite perplexity

Smoother = str | type[LanguageModel] | LanguageModel  # a name, a class, or a fitted model
Smoothers = Iterable[Smoother] | Mapping[str, Smoother]


def resolved(smoothers: Smoothers) -> dict[str, type[LanguageModel] | LanguageModel]:
    """Classes and fitted models by name. A second one with the same name is numbered."""
    if isinstance(smoothers, Mapping):
        chosen = {name: _resolved(smoother) for name, smoother in smoothers.items()}
    else:
        chosen = {}
        listed = [smoothers] if isinstance(smoothers, str | type | LanguageModel) else smoothers
        for smoother in dict.fromkeys(map(_resolved, listed)):
            namesakes = sum(other.name == smoother.name for other in chosen.values())
            chosen[f"{smoother.name} ({namesakes + 1})" if namesakes else smoother.name] = smoother
    if not chosen:
        raise LabError("Choose at least one smoother.")
    return chosen


def fitted(smoother: Smoother, counts: Counts, settings: NgramSettings) -> LanguageModel:
    kind = _resolved(smoother)
    return kind if isinstance(kind, LanguageModel) else kind(counts, settings)


def titles_of(chosen: Mapping[str, type[LanguageModel] | LanguageModel]) -> dict[str, str]:
    """What figures call each model: its title, or the name that it was given instead."""
    return {name: model.title if name == model.name else name for name, model in chosen.items()}


def shared_lexicon(chosen: Mapping[str, Smoother]) -> Lexicon | None:
    """The vocabulary of the first model that is already fitted."""
    return next((m.lexicon for m in chosen.values() if isinstance(m, LanguageModel)), None)


def _resolved(smoother: Smoother) -> type[LanguageModel] | LanguageModel:
    if isinstance(smoother, str):
        if smoother not in SMOOTHERS:
            raise LabError(
                f"There is no smoother {smoother!r}. Choose from {', '.join(SMOOTHERS)}."
            )
        return SMOOTHERS[smoother]
    kind = smoother if isinstance(smoother, type) else type(smoother)
    if not issubclass(kind, LanguageModel) or isabstract(kind):
        raise LabError(
            f"{kind.__name__} is not a language model. Subclass ngram.LanguageModel and write "
            "`distribution`, or ngram.Model and write `formula`."
        )
    return smoother
