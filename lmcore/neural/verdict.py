"""Who is winning a race, in words that are true of its numbers."""

from lmcore.display import printed_perplexity
from lmcore.neural.model import Mixture, NeuralModel
from lmcore.ngram import Comparison
from lmcore.ngram.analysis.significance import FEWEST_SENTENCES

OVERFITTING = 1.05  # how far the held-out perplexity must rise from its lowest to count


def standing(rivals: Comparison, perplexity: float, is_estimate: bool) -> str:
    """Where a network that is still training stands among the smoothers."""
    ahead = [name for name in rivals.ranking if rivals.scores[name].perplexity <= perplexity]
    now = f"The network is at {'about ' * is_estimate}{printed_perplexity(perplexity)}"
    if not ahead:
        return f"{now}, ahead of every smoother."
    if len(ahead) == len(rivals.ranking):
        return f"{now}, behind every smoother."
    passed, following = len(rivals.ranking) - len(ahead), ahead[-1]
    return (
        f"{now}, past {passed} of the {len(rivals.ranking)} smoothers. Next is "
        f"{rivals.titles[following]}, at {printed_perplexity(rivals.scores[following].perplexity)}."
    )


def outcome(comparison: Comparison) -> list[str]:
    """The network against the best smoother; then known words, and the mixture."""
    best = next(name for name in comparison.ranking if name not in (NeuralModel.name, Mixture.name))
    counting, network, mixture = (
        comparison.scores[name] for name in (best, NeuralModel.name, Mixture.name)
    )
    rival = comparison.titles[best]
    ours, theirs = printed_perplexity(network.perplexity), printed_perplexity(counting.perplexity)
    wins = network.perplexity < counting.perplexity
    if ours == theirs:
        said = [f"It is a tie: the network and {rival} both get {ours}."]
    elif wins:
        said = [f"The network wins, with {ours} against {theirs} for {rival}."]
    else:
        said = [f"Counting wins: {rival} gets {theirs}, and the network {ours}."]
    if network.is_unknown.any() and not network.is_unknown.all():
        wins_known = network.perplexity_known < counting.perplexity_known
        ours, theirs = (printed_perplexity(score.perplexity_known) for score in (network, counting))
        side, too = "ahead" if wins_known else "behind", " too" * (wins == wins_known)
        said.append(f"On known words alone the network is {side}{too}: {ours} against {theirs}.")
    mixed, winner = printed_perplexity(mixture.perplexity), "the network" if wins else rival
    if beats(mixture.perplexity, min(network.perplexity, counting.perplexity)):
        said.append(f"The mixture beats both, with {mixed}.")
    else:
        said.append(f"The mixture gets {mixed}, and does not beat {winner}.")
    if len(comparison.test.sentence_starts) < FEWEST_SENTENCES:
        said.append("The test text is too short to trust.")
    return said


def beats(one: float, other: float) -> bool:
    """Whether one perplexity is the lower, by enough to show when they are printed."""
    return one < other and printed_perplexity(one) != printed_perplexity(other)


def overfitting(held_out: list[float]) -> str | None:
    """A warning, if the held-out perplexity after each epoch has clearly risen from its lowest."""
    if not held_out or held_out[-1] <= OVERFITTING * min(held_out):
        return None
    lowest, last = min(held_out), held_out[-1]
    return (
        f"Overfitting since epoch {1 + held_out.index(lowest)}: on held-out sentences the "
        f"perplexity has risen from {printed_perplexity(lowest)} to {printed_perplexity(last)}."
    )
