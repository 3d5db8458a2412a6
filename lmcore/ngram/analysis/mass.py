"""Where the probability goes, and where the bits are lost: the reason that one smoother wins."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Flags, Floats, Ints, largest
from lmcore.ngram.comparison import Comparison
from lmcore.ngram.lexicon import History
from lmcore.ngram.scoring import HeldOutText
from lmcore.ngram.smoothers.additive import Unsmoothed


@dataclass(frozen=True)
class NextWords:
    """What each smoother expects after one history, and what the test text did."""

    history: tuple[str, ...]
    words: tuple[str, ...]  # the likeliest, on average over the smoothers
    is_seen: Flags  # whether each followed the history in training
    probabilities: dict[str, Floats]
    unseen_share: dict[str, float]  # given to all the words that never followed it in training
    test_occurrences: int
    test_unseen: int
    titles: dict[str, str]

    @property
    def test_unseen_share(self) -> float | None:
        return self.test_unseen / self.test_occurrences if self.test_occurrences else None

    @property
    def closest(self) -> str | None:
        """The smoother whose share for unseen words is nearest to the test text's."""
        really = self.test_unseen_share or 0
        # However near 0 is, it makes a word that did occur impossible.
        possible = [name for name, share in self.unseen_share.items() if share > 0 or not really]
        return min(possible, key=lambda name: abs(self.unseen_share[name] - really), default=None)


def next_words(comparison: Comparison, after: str | Sequence[str], limit: int = 10) -> NextWords:
    lexicon = comparison.counts.lexicon
    before = lexicon.read(after)
    history = lexicon.history(before, comparison.counts.order)
    is_seen = Unsmoothed(comparison.counts, comparison.settings).distribution(history) > 0
    rows = {name: model.row(before) for name, model in comparison.models.items()}
    likeliest = largest(np.mean(list(rows.values()), axis=0), limit)
    really_followed = _followers(comparison.test, history)
    return NextWords(
        history=lexicon.spell(history),
        words=lexicon.spell(likeliest),
        is_seen=is_seen[likeliest],
        probabilities={name: row[likeliest] for name, row in rows.items()},
        unseen_share={name: float(rows[name][~is_seen].sum()) for name in comparison.scores},
        test_occurrences=len(really_followed),
        test_unseen=int((~is_seen[really_followed]).sum()),
        titles=comparison.titles,
    )


@dataclass(frozen=True)
class BitsSpent:
    """Each smoother's cross-entropy, parted by the kind of token that the bits were spent on."""

    tokens: dict[str, int]  # kind -> how many
    bits: dict[
        str, dict[str, float]
    ]  # smoother -> kind -> its part of the bits per token; maybe infinite
    titles: dict[str, str]

    def widest_gap(self, better: str, worse: str) -> tuple[str, float]:
        """The kind of token on which `worse` loses most to `better`, and the bits that it loses."""
        pairs = {kind: (self.bits[worse][kind], self.bits[better][kind]) for kind in self.tokens}
        gaps = {kind: 0.0 if lost == won else lost - won for kind, (lost, won) in pairs.items()}
        return max(gaps.items(), key=lambda gap: gap[1])


def bits_spent(comparison: Comparison) -> BitsSpent:
    test = comparison.test
    kinds = {
        "seen n-grams": test.is_seen & ~test.is_unknown,
        "unseen n-grams": ~test.is_seen & ~test.is_unknown,
        "unknown words": test.is_unknown,
    }
    bits = {
        name: {kind: float(score.bits[among].sum()) / score.tokens for kind, among in kinds.items()}
        for name, score in comparison.scores.items()
    }
    tokens = {kind: int(among.sum()) for kind, among in kinds.items()}
    return BitsSpent(tokens, bits, comparison.titles)


def _followers(test: HeldOutText, history: History) -> Ints:
    """The token after each occurrence of `history`."""
    places = test.queries.places
    for back, token in enumerate(reversed(history), start=1):
        places = places[test.tokens[places - back] == token]
    return test.tokens[places]
