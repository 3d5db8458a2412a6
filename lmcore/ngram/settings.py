"""What a user can choose about n-gram models, and about the text that tests them."""

from dataclasses import dataclass

from lmcore.settings import Settings, setting

MAX_ORDER = 5
USUAL_DISCOUNT = 0.75


@dataclass(frozen=True)
class NgramSettings(Settings):
    order: int = setting(
        int,
        2,
        "Order",
        "Each word is predicted from the order − 1 tokens before it.",
        (1, MAX_ORDER),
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


@dataclass(frozen=True)
class SplitSettings(Settings):
    test_share: float = setting(
        float, 0.1, "Test share", "The share of the sentences held out for testing.", (0.01, 0.9)
    )
    seed: int = setting(int, 1, "Seed", "Decides which sentences are held out.", (0, 999_999_999))
