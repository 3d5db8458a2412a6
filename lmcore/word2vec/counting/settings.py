"""What can be chosen about vectors made by counting."""

from dataclasses import dataclass, replace

from lmcore.settings import Settings, setting
from lmcore.text import Corpus
from lmcore.word2vec.settings import TrainingSettings

CONTEXTS = {"words": "Words", "documents": "Documents", "sentences": "Sentences"}
WEIGHTINGS = {"counts": "Counts", "tfidf": "tf-idf", "ppmi": "PPMI"}


@dataclass(frozen=True)
class CountingSettings(Settings):
    contexts: str = setting(
        str,
        "words",
        "Contexts",
        "What the table's columns are: nearby words, documents (files, or a table's rows), or "
        "sentences.",
        choices=CONTEXTS,
    )
    window: int = setting(
        int, 15, "Window", "The furthest that a context word can be, in the same sentence.", (1, 50)
    )
    min_count: int | None = setting(
        int, None, "Minimum count", "Rarer words get no row and no column.", (1, 1_000_000)
    )
    weighting: str = setting(
        str, "ppmi", "Weighting", "How a count becomes a weight.", choices=WEIGHTINGS
    )
    context_exponent: float = setting(
        float,
        0.75,
        "Context exponent",
        "PPMI raises the contexts' counts to this power, α, so that rare ones weigh less. "
        "1 gives the plain formula.",
        (0, 1),
    )
    dim: int = setting(int, 100, "Dimensions", "How many singular values SVD keeps.", (1, 1000))
    singular_power: float | None = setting(
        float,
        None,
        "Singular power",
        "The vectors are U times S to this power, p: 1 keeps the table's distances, and 0 makes "
        "all dimensions count alike. Automatic is 0.25 for PPMI, and otherwise 1.",
        (0, 1),
    )

    def resolved(self, corpus: Corpus) -> "CountingSettings":
        """These settings with the automatic ones chosen. The words are those of skip-gram."""
        usual_power = 0.25 if self.weighting == "ppmi" else 1.0
        return replace(
            self,
            min_count=self.min_count or TrainingSettings().resolved(corpus).min_count,
            singular_power=usual_power if self.singular_power is None else self.singular_power,
        )


DEFAULTS = CountingSettings()
