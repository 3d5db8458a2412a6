"""From a corpus to a fitted model and its score, one call for each step."""

from dataclasses import replace

from lmcore.errors import LabError
from lmcore.ngram.counts import Counts
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lexicon import Lexicon
from lmcore.ngram.memory import MEMORY_LIMIT, check_memory, highest_order
from lmcore.ngram.scoring import HeldOutText, Score
from lmcore.ngram.settings import VOCABULARY_SETTINGS, NgramSettings, SplitSettings
from lmcore.ngram.smoothers import Smoother, fitted, resolved
from lmcore.text import Corpus


def split(corpus: Corpus, settings: SplitSettings = SplitSettings()) -> tuple[Corpus, Corpus]:
    """A training text and a test text. With a test share of 0, both are the whole corpus."""
    if not settings.test_share:
        return corpus, corpus
    return corpus.split(settings.test_share, settings.seed)


def count(
    train: Corpus,
    settings: NgramSettings = NgramSettings(),
    memory_limit: float = MEMORY_LIMIT,
    lexicon: Lexicon | None = None,
) -> Counts:
    """The text's n-grams, over its own vocabulary or over one that several models share."""
    check_memory(train, settings.order, memory_limit)
    lexicon = lexicon or Lexicon(train, settings)
    for name, value in settings.changes().items():
        if name in VOCABULARY_SETTINGS and value != getattr(lexicon.settings, name):
            raise LabError(f"The shared vocabulary was made with another {name}. Use the same.")
    return Counts.of(lexicon.encode(train), lexicon, settings.order)


def count_what_fits(train: Corpus, settings: NgramSettings, memory_limit: float) -> Counts:
    """As `count`, but an order that would be refused is lowered."""
    fitting = highest_order(train, memory_limit)
    return count(train, replace(settings, order=min(settings.order, fitting)), memory_limit)


def fit(
    train: Corpus,
    smoother: Smoother,
    settings: NgramSettings = NgramSettings(),
    lexicon: Lexicon | None = None,
) -> LanguageModel:
    """`smoother` is a name, or a class of your own."""
    (kind,) = resolved([smoother]).values()
    return fitted(kind, count(train, settings, lexicon=lexicon), settings)


def score(model: LanguageModel, test: Corpus | str) -> Score:
    return HeldOutText.of(test, model.counts).score(model)
