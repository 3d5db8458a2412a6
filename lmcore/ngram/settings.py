"""What a user can choose about n-gram models, and about the text that tests them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from lmcore.errors import LabError
from lmcore.settings import Settings, setting

MAX_ORDER, MAX_CHARACTER_ORDER = 5, 10  # Past 5, hardly any run of words is seen twice.
USUAL_DISCOUNT = 0.75
VOCABULARY_SETTINGS = ("min_count", "end_marker", "count_start", "unknown_word", "vocabulary")


@dataclass(frozen=True)
class NgramSettings(Settings):
    order: int = setting(
        int,
        2,
        "Order",
        "Each word is predicted from the order − 1 tokens before it.",
        (1, MAX_CHARACTER_ORDER),
    )
    min_count: int = setting(
        int, 1, "Min count", "Words rarer than this in training become the unknown word.", (1, 1000)
    )
    add_k: float = setting(float, 1.0, "Add-one's k", "What is added to every count.", (1e-6, 100))
    katz_k: int = setting(int, 5, "Katz's k", "Counts above this are not discounted.", (1, 20))
    absolute_discount: float = setting(
        float,
        USUAL_DISCOUNT,
        "Absolute discount D",
        "What absolute discounting takes from every seen count.",
        (0.01, 1),
    )
    linear_share: float | None = setting(
        float,
        None,
        "Linear share a",
        "The share of each row kept for unseen words. If automatic, the share seen once.",
        (0.01, 0.99),
    )
    kneser_ney_discount: float = setting(
        float,
        USUAL_DISCOUNT,
        "Kneser-Ney discount D",
        "What Kneser-Ney takes from every seen count.",
        (0.01, 1),
    )
    jelinek_mercer_weight: float = setting(
        float,
        0.5,
        "Jelinek-Mercer weight λ",
        "How much a history's own counts weigh against the shorter history's estimate.",
        (0.01, 0.99),
    )
    weights: str | Sequence[float | str] | None = setting(
        str,
        None,
        "Interpolation weights",
        "One for each order from the unigrams up, such as 1/3,1/3,1/3. With one more, the first is "
        "for the uniform distribution. If automatic, EM fits them.",
    )
    end_marker: bool = setting(
        bool, True, "End marker", "Each sentence ends with </s>, which is in V and is scored."
    )
    count_start: bool = setting(
        bool,
        False,
        "Count the start marker",
        "<s> is in V and in the unigram counts, though it is never scored.",
    )
    unknown_word: bool = setting(
        bool,
        True,
        "Unknown word",
        "<unk> is in V, and stands for every word that is not. Without it, such words are skipped.",
    )
    vocabulary: str | Sequence[str] | None = setting(
        str,
        None,
        "Vocabulary",
        "The words of V, seen or not, whatever the min count. If automatic, the training text's.",
    )

    def __post_init__(self) -> None:
        # Lists are kept as text, so that settings can be hashed, and can travel in a link.
        for name, separator in (("weights", ","), ("vocabulary", " ")):
            value = getattr(self, name)
            if isinstance(value, Iterable):
                listed = value if isinstance(value, str) else " ".join(map(str, value))
                entries = listed.replace(separator, " ").split()
                object.__setattr__(self, name, separator.join(entries) or None)
        super().__post_init__()
        weights = self.listed_weights
        if weights and (min(weights) < 0 or abs(sum(weights) - 1) > 1e-6):
            raise LabError(
                f"Interpolation weights must be 0 or more, and sum to 1; these sum to "
                f"{sum(weights):.6g}. Write a third as 1/3."
            )

    @property
    def listed_weights(self) -> tuple[float, ...]:
        entries = str(self.weights).split(",") if self.weights else []
        return tuple(map(read_number, entries))

    def as_options(self) -> list[str]:
        """On the command line, the vocabulary is a file."""
        if not self.vocabulary:
            return super().as_options()
        return [*replace(self, vocabulary=None).as_options(), "--vocabulary", "vocabulary.txt"]


def read_number(typed: str) -> float:
    """A decimal or a fraction.

    >>> read_number("1/4"), read_number("2.5 / 10"), read_number("1e-3")
    (0.25, 0.25, 0.001)
    """
    numerator, slash, denominator = typed.partition("/")
    try:
        number = float(numerator) / float(denominator if slash else 1)
    except (ValueError, ZeroDivisionError):
        number = math.nan
    if not math.isfinite(number):
        raise LabError(f"{typed!r} is not a number. Write a decimal such as 0.25, or 1/4.")
    return number


@dataclass(frozen=True)
class SplitSettings(Settings):
    test_share: float = setting(
        float,
        0.1,
        "Test share",
        "The share of the sentences held out for testing. With 0, the training text is scored.",
        (0, 0.9),
    )
    seed: int = setting(int, 1, "Seed", "Decides which sentences are held out.", (0, 999_999_999))
