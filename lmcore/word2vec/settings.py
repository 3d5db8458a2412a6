"""What can be chosen about a training run, and the presets."""

from dataclasses import dataclass, replace

from lmcore.errors import LabError
from lmcore.settings import Preset, Rule, Settings, setting
from lmcore.text import Corpus

METHODS = {"skipgram": "Skip-gram", "cbow": "CBOW"}
OBJECTIVES = {
    "negatives": "Negative sampling",
    "hierarchical": "Hierarchical softmax",
    "softmax": "Full softmax",
}

# Apart from the settings, because it is a choice about the machine and not about the model.
THREADS = Rule(
    int, 1, "Threads", "More than one is faster, but no two runs give the same vectors.", (1, 64)
)


@dataclass(frozen=True)
class TrainingSettings(Settings):
    dim: int = setting(int, 100, "Dimensions", "How many numbers stand for each word.", (2, 1000))
    window: int | None = setting(
        int, None, "Window", "The furthest that a neighbour can be from the centre word.", (1, 50)
    )
    negatives: int = setting(
        int, 5, "Negatives", "How many noise words each true pair is set against.", (0, 50)
    )
    rate: float = setting(
        float, 0.05, "Learning rate", "The size of the first steps.", (0.0001, 10)
    )
    epochs: int | None = setting(
        int, None, "Epochs", "How many times the text is read.", (1, 10_000)
    )
    min_count: int | None = setting(
        int, None, "Minimum count", "Rarer words are removed from the text.", (1, 1_000_000)
    )
    subsample: float | None = setting(
        float,
        None,
        "Subsampling threshold",
        "Words with much more than this share of the text are often skipped; 0 skips none.",
        (0, 1),
    )
    seed: int = setting(int, 1, "Seed", "The same seed gives the same vectors.", (0, 2**32 - 1))
    noise_exponent: float = setting(
        float,
        0.75,
        "Noise exponent",
        "Negatives are drawn by count to this power: 0 treats all words alike, 1 follows the text.",
        (0, 1),
    )
    one_context: bool = setting(
        bool, False, "One context a word", "Train on one random neighbour, not the whole window."
    )
    one_matrix: bool = setting(
        bool, False, "One matrix", "Use the same vector for a word and for its role as a context."
    )
    constant_rate: bool = setting(
        bool, False, "Constant rate", "Keep the learning rate from falling to zero over the run."
    )
    method: str = setting(
        str,
        "skipgram",
        "Method",
        "Skip-gram predicts the centre word from each neighbour, and CBOW from their mean.",
        choices=METHODS,
    )
    objective: str = setting(
        str,
        "negatives",
        "Objective",
        "The centre word is told apart from a few noise words, found by yes-or-no choices down a "
        "tree, or picked out of the whole vocabulary, which must then be small.",
        choices=OBJECTIVES,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.one_matrix and self.objective == "hierarchical":
            raise LabError(
                "Hierarchical softmax needs two matrices, because its context vectors belong to "
                "the nodes of a tree and not to words. Turn “One matrix” off."
            )

    def resolved(self, corpus: Corpus) -> "TrainingSettings":
        """These settings, with the automatic ones chosen to suit `corpus`."""
        tokens = max(corpus.token_count, 1)
        widened = self.window is None and _is_long_and_varied(corpus)
        # A wider window gives skip-gram more pairs in an epoch, so fewer epochs are enough.
        epochs = _epochs_for(tokens, 11 if widened and self.method == "skipgram" else 15)
        return replace(
            self,
            window=self.window or (15 if widened else 5),
            epochs=self.epochs or epochs,
            min_count=self.min_count or _min_count_for(corpus),
            subsample=_threshold_for(tokens) if self.subsample is None else self.subsample,
        )


def _is_long_and_varied(corpus: Corpus) -> bool:
    """Such a text has few near neighbours for each word, and far ones tell its subject."""
    return 500_000 <= corpus.token_count < 100 * corpus.vocabulary.size_at(5)


def _epochs_for(tokens: int, for_a_million: int) -> int:
    """A thirtieth of the text gets about twice as many."""
    return min(max(round(for_a_million * (1e6 / tokens) ** 0.2), 5), 100)


def _min_count_for(corpus: Corpus) -> int:
    """Five, or less where that would remove over 15% of the text. A few pages keep every word."""
    counts, tokens = corpus.vocabulary.counts, corpus.token_count
    if tokens < 2_000:
        return 1
    return max(n for n in range(1, 6) if counts[counts < n].sum() <= 0.15 * tokens)


def _threshold_for(tokens: int) -> float:
    """A word has to occur over a hundred times before the text can spare any of them."""
    return float(f"{min(max(50 / tokens, 1e-4), 1):.1g}")


PRESETS = {
    "default": Preset(
        "Recommended",
        "Skip-gram with negative sampling, with window, epochs and subsampling to suit the text.",
        TrainingSettings(),
    ),
    "classic": Preset(
        "Classic exercise",
        "The usual course assignment: one matrix, one context a word and a constant rate. With one "
        "matrix, the loss stays near chance, and the vectors come out rough.",
        TrainingSettings(
            window=5,
            negatives=10,
            rate=0.1,
            epochs=5,
            min_count=3,
            subsample=1e-4,
            one_context=True,
            one_matrix=True,
            constant_rate=True,
        ),
    ),
    "diverge": Preset(
        "Rate too high",
        "Each step overshoots, so the loss climbs until training has to stop. A text of a few "
        "thousand words may end before that.",
        TrainingSettings(window=5, rate=0.3, epochs=3, constant_rate=True),
    ),
}
