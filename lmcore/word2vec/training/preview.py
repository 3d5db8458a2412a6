"""Looking at a step without taking it: the kernel works on copies of the rows."""

from dataclasses import replace
from itertools import islice

import numpy as np

from lmcore.word2vec.training.learner import Learner, batches
from lmcore.word2vec.training.sampling import Sampler
from lmcore.word2vec.training.step import Branch, Fork, Role, Step, Token
from lmcore.word2vec.training.weights import RUNAWAY
from lmcore.word2vec.training.windows import Windows

MARGIN = 40  # tokens of a long sentence that are shown on each side of the window
BRANCH_WORDS = 3
CANDIDATES = 40  # windows that `_clearest` chooses from


def preview(
    learner: Learner, position: int, total: int, skip: int, rate: float | None, warm_tokens: int
) -> Step | None:
    """The window `skip` after the next, in a run of `total` tokens or in one that went on."""
    notes = []
    if warm_tokens:
        learner = replace(learner, model=learner.model.copy())
        position = _train(learner, 0, warm_tokens)
    start = position
    if learner.recipe.sampled and (warm_tokens or position == total):
        start = _clearest(learner, position, position + total)
    found = next(islice(learner.window_positions(start, start + total), skip, None), None)
    if found is None:
        return None
    if warm_tokens:
        trained = _train(learner, position, min(found, total))
        notes.append(
            "An untrained model's first steps barely move it, so a copy has been trained on "
            f"{trained:,} words to show this one. The run itself has not started."
        )
    if rate is None:
        rate = learner.recipe.rate_at(found if found < total else 0)
    if found >= total:
        notes.append(f"The run ends before this window, so it is shown at a rate of {rate:g}.")
    step = look_at(learner, found, rate)
    if not (abs(step.dots) < RUNAWAY).all():
        notes.append("These dot products have run away, so training stops and nothing moves.")
    return replace(step, note=" ".join(notes))


def look_at(learner: Learner, position: int, rate: float) -> Step:
    """What the window at `position` would do to the vectors as they are now."""
    sampler, settings = learner.sampler, learner.sampler.settings
    epoch, place = divmod(position, sampler.token_count)
    window = sampler.windows(epoch, place, place + 1)
    met = window.contexts.take(window.lists)
    neighbours, contexts = window.neighbours[0, : window.sizes[0]], met.ids[0, : met.sizes[0]]

    rows = np.union1d(neighbours, met.ids)
    before = learner.model.copy(rows)
    after = before.copy()
    renumbered = window._replace(
        neighbours=rows.searchsorted(window.neighbours).astype(np.uint32),
        lists=np.zeros_like(window.lists),
        contexts=met._replace(ids=rows.searchsorted(met.ids).astype(np.uint32)),
    )
    trial = Learner(after, sampler, learner.recipe._replace(rate=float(rate), fall=0.0))
    *_, work = trial.learn_windows(renumbered, epoch)

    words, in_tree = sampler.corpus.vocabulary.words, settings.objective == "hierarchical"
    w, c, dim = rows.searchsorted(neighbours), rows.searchsorted(contexts), settings.dim
    table = slice(1 if settings.method == "cbow" else len(w)), slice(len(c))
    return Step(
        method=settings.method,
        objective=settings.objective,
        position=position,
        sentence=_sentence(sampler, epoch, window),
        centre=words[window.centres[0]],
        neighbours=[words[word] for word in neighbours.tolist()],
        contexts=[f"node {i}" if in_tree else words[i] for i in contexts.tolist()],
        path=_path(sampler, window) if in_tree else [],
        signs=met.signs[0, : len(c)].astype(int),
        rate=rate,
        dots=work.scores[table],
        probabilities=work.probabilities[table],
        steps=work.steps[table],
        neighbours_before=before.words[w, :dim],
        neighbours_after=after.words[w, :dim],
        contexts_before=before.contexts[c, :dim],
        contexts_after=after.contexts[c, :dim],
    )


def _train(learner: Learner, position: int, end: int) -> int:
    """Returns `end`, or where the scores ran away."""
    per_epoch = learner.sampler.token_count
    for batch, reached, _ in map(learner.learn, batches(position, end, per_epoch)):
        if reached < batch.stop:
            return batch.epoch * per_epoch + reached
    return end


def _clearest(learner: Learner, position: int, end: int) -> int:
    """Most negatives are soon too far off to be pushed. Find a pair with a pull and two pushes."""

    def clarity(candidate: int) -> tuple[bool, bool, float]:
        step = look_at(learner, candidate, learner.recipe.rate)
        row = step.clearest_row
        pull, push = step.steps[row, 0], np.sort(-step.steps[row])[-2:].mean()
        return bool(step.pull_wins[row]), len(step.neighbours) >= 3, float(min(pull, push))

    candidates = islice(learner.window_positions(position, end), CANDIDATES)
    return max(candidates, key=clarity, default=position)


def _path(sampler: Sampler, window: Windows) -> list[Fork]:
    paths, centre, words = window.contexts, window.centres[0], sampler.corpus.vocabulary.words
    below, forks = np.arange(len(paths.sizes)), []
    for depth in range(paths.sizes[centre]):
        sign = paths.signs[centre, depth]
        same_way = paths.signs[below, depth] == sign
        taken, other = (
            Branch(len(branch), [words[word] for word in branch[:BRANCH_WORDS]])
            for branch in (below[same_way], below[~same_way])
        )
        forks.append(Fork(int(paths.ids[centre, depth]), int(sign > 0), taken, other))
        below = below[same_way]
    return forks


def _sentence(sampler: Sampler, epoch: int, window: Windows) -> list[Token]:
    corpus, centre, (first, last) = sampler.corpus, window.places[0], window.spans[0]
    following = corpus.offsets.searchsorted(centre, side="right")
    begin = int(max(corpus.offsets[following - 1], min(first, centre) - MARGIN))
    end = int(min(corpus.offsets[following], max(last, centre) + MARGIN + 1))
    kept = set(sampler.windows(epoch, begin, end).places.tolist())

    def role(place: int) -> Role:
        if place not in kept:
            return "subsampled" if corpus.ids[place] < sampler.size else "rare"
        if place == centre:
            return "centre"
        return "neighbour" if first <= place <= last else "outside"

    words = corpus.vocabulary.words
    return [Token(words[corpus.ids[place]], role(place)) for place in range(begin, end)]
