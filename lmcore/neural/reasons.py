"""Why the network wins or loses: where it spends its bits, and what it learnt a guess from."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from lmcore.arrays import Flags, Floats, Ints, largest
from lmcore.neural.model import NeuralModel, distinct_rows, mixed, perplexity
from lmcore.ngram import Comparison, Model
from lmcore.ngram.counts import Counts
from lmcore.ngram.lexicon import History
from lmcore.ngram.queries import Queries
from lmcore.word2vec.vectors import unit_rows

KNESER_NEY = "modified_kneser_ney"
TINY = 1e-300  # stands in for a probability of 0
MOST_HISTORIES = 5_000  # of those before one word, the most frequent are searched


class TokenGroup(NamedTuple):
    """Some of the test tokens, and each model's mean bits on them."""

    title: str
    tokens: int
    counting: float
    network: float

    @property
    def saved(self) -> float:
        """How many bits fewer the network spends on them all."""
        return self.tokens * (self.counting - self.network)


def bits_by_evidence(comparison: Comparison) -> list[TokenGroup]:
    """The test tokens, by how much of their n-gram training saw. Empty groups are left out."""
    test, order, matched = comparison.test, comparison.counts.order, _matched(comparison)
    is_new = test.is_unknown | (matched == 0)
    is_unseen = ~test.is_seen & ~is_new
    groups: dict[str, Flags] = {f"Seen {_ngram(order)}s": test.is_seen & ~is_new}
    for length in range(order - 1, 1, -1):
        groups[f"Unseen, but ending in a seen {_ngram(length)}"] = is_unseen & (matched == length)
    groups |= {"Unseen pairs": is_unseen & (matched == 1), "Unknown words": is_new}
    bits = comparison.scores[KNESER_NEY].bits, comparison.scores[NeuralModel.name].bits
    return [
        TokenGroup(title, int(among.sum()), *(float(own[among].mean()) for own in bits))
        for title, among in groups.items()
        if among.any()
    ]


class Guess(NamedTuple):
    """A word after a history, and the probability that each model gave it."""

    history: History
    word: int
    counting: float
    network: float


def best_guesses(comparison: Comparison, count: int = 6) -> list[Guess]:
    """The test pairs that training never saw, and that the network most clearly expected."""
    queries, (counting, network) = comparison.test.queries, _probabilities(comparison)
    is_rare = cast(NeuralModel, comparison.models[NeuralModel.name]).shortlist.is_rare
    is_new_pair = (_matched(comparison) == 1) & (comparison.counts.order > 1)
    is_new_pair &= ~is_rare(queries.tokens[queries.places - 1]) & ~is_rare(queries.words)
    return _clearest(comparison, is_new_pair * _lead(network, counting), count)


def disagreements(comparison: Comparison, count: int = 3) -> list[Guess]:
    """Test tokens that Kneser-Ney expected and the network did not; then the other way round."""
    counting, network = _probabilities(comparison)
    leads = _lead(counting, network), _lead(network, counting)
    return [guess for lead in leads for guess in _clearest(comparison, lead, count)]


def _lead(one: Floats, other: Floats) -> Floats:
    """High where one model's probability is both many times the other's, and large in itself."""
    return np.sqrt(one) * np.log(np.maximum(one, TINY) / np.maximum(other, TINY))


def _clearest(comparison: Comparison, merit: Floats, count: int) -> list[Guess]:
    """The test tokens of most merit: no pair twice, and words before punctuation."""
    lexicon, order = comparison.counts.lexicon, comparison.counts.order
    queries, (counting, network) = comparison.test.queries, _probabilities(comparison)
    guesses: dict[tuple[str, ...], Guess] = {}
    for i in largest(merit, 10 * count).tolist():
        place, word = int(queries.places[i]), int(queries.words[i])
        history = lexicon.history(queries.tokens[max(place - order, 0) : place], order)
        if merit[i] > 0:
            guess = Guess(history, word, float(counting[i]), float(network[i]))
            guesses.setdefault(lexicon.spell([*history[-1:], word]), guess)
    words_first = sorted(guesses, key=lambda pair: not all(map(str.isalpha, pair)))
    return [guesses[pair] for pair in words_first[:count]]


class SimilarHistory(NamedTuple):
    tokens: tuple[str, ...]
    times: int  # that the word followed it in training
    cosine: float
    probability: float  # that the network gives the word after it


@dataclass(frozen=True)
class Precedents:
    """What training showed the network about one word after one history."""

    times: int  # that the word followed this very history
    pair_times: int  # that it followed the history's last token
    probability: float
    similar: list[SimilarHistory]


def precedents(model: NeuralModel, history: History, word: int, count: int = 8) -> Precedents:
    """The other histories that `word` did follow, by how like this one's their z is."""
    lexicon, learnt = model.lexicon, model.examples.learnt
    before_word = Queries(lexicon, learnt.tokens, learnt.places[learnt.words == word])
    distinct, which = distinct_rows(before_word.histories(max(model.order - 1, 1)))
    occurrences = np.bincount(which, minlength=len(distinct))
    frequent = largest(occurrences, MOST_HISTORIES)
    seen = {
        lexicon.history(distinct[i].tolist(), model.order): int(occurrences[i]) for i in frequent
    }
    seen.pop(history, None)

    histories = [history, *seen]
    queries = Queries.of_block(lexicon, histories, [word])
    z = unit_rows(model.layers(model.shortlist.histories(queries, model.order)).z)
    cosines = np.einsum("nd,d->n", z, z[0])
    nearest = (1 + largest(cosines[1:], count)).tolist()
    shown = Queries(lexicon, queries.tokens, queries.places[[0, *nearest]])
    own, *others = model.probabilities(shown).tolist()
    similar = [
        SimilarHistory(lexicon.spell(histories[i]), seen[histories[i]], float(cosines[i]), p)
        for i, p in zip(nearest, others, strict=True)
    ]
    times, pair_times = (_times(model.counts, before, word) for before in (history, history[-1:]))
    return Precedents(times, pair_times, own, similar)


def by_weight(comparison: Comparison, points: int = 40) -> dict[float, float]:
    """The mixture's test perplexity as the network's weight goes from 0 to 1."""
    counting, network = _probabilities(comparison)
    weights = (step / points for step in range(points + 1))
    return {weight: perplexity(mixed(weight, network, counting)) for weight in weights}


def network_share(comparison: Comparison) -> float:
    """The share of the test tokens to which the network gives more than Kneser-Ney does."""
    counting, network = _probabilities(comparison)
    return float((network > counting).mean())


def _probabilities(comparison: Comparison) -> tuple[Floats, Floats]:
    return 2 ** -comparison.scores[KNESER_NEY].bits, 2 ** -comparison.scores[NeuralModel.name].bits


def _matched(comparison: Comparison) -> Ints:
    return cast(Model, comparison.models[KNESER_NEY]).matched(comparison.test.queries)


def _times(counts: Counts, history: History, word: int) -> int:
    """How often the word followed the history in the training text."""
    lookup = Queries.of_block(counts.lexicon, [history], [word]).lookup(counts)
    whole = [cells for cells in lookup.cells if cells.length == len(history) + 1]
    return sum(int(counts[cells.length].rows.at(cells.ngram)[0]) for cells in whole)


def _ngram(length: int) -> str:
    return {1: "word", 2: "pair", 3: "trigram"}.get(length, f"{length}-gram")
