"""One probability, opened up: the model's own arithmetic, step by step."""

from collections.abc import Sequence
from dataclasses import dataclass

from lmcore.ngram.lookup import history_of, look_up_cell
from lmcore.ngram.model import Model, lower_order
from lmcore.term import Definition, Term, latex_number


@dataclass(frozen=True)
class ExplanationStep:
    """The estimate from one history. `term` is None where training never saw that history."""

    history: tuple[str, ...]
    term: Term | None
    probability: float

    @property
    def latex(self) -> list[str]:
        """The formula, and on a second line the same with the counts filled in."""
        result = latex_number(self.probability)
        if self.term is None:
            return [rf"P(w \mid h) = {result}"]
        return [rf"P(w \mid h) = {self.term.symbols}", f"= {self.term.numbers} = {result}"]

    @property
    def definitions(self) -> list[Definition]:
        definitions = self.term.definitions if self.term else ()
        return list({definition.symbol: definition for definition in definitions}.values())


@dataclass(frozen=True)
class Explanation:
    steps: list[ExplanationStep]  # the full history first, then each shorter one it rests on

    @property
    def probability(self) -> float:
        return self.steps[0].probability


def explain(model: Model, word: str, after: Sequence[str] = ()) -> Explanation:
    """Where P(word | after) comes from."""
    history = model.counts.lexicon.spell(history_of(model.counts, after))
    lookup = look_up_cell(model.counts, word, after)
    seen = {cells.length: cells for cells in model.consulted(lookup)}
    full_length = len(history) + 1

    steps: list[ExplanationStep] = []
    probability = model.unseen_history().value
    for length in range(1 if model.backs_off else full_length, full_length + 1):
        lower, term = lower_order(probability), None
        if length in seen:
            term = model.formula(seen[length], lower)
            probability = term.item()
            if lower.definitions[0] not in term.definitions:
                steps.clear()  # This step doesn't rest on the ones below it.
        steps.insert(0, ExplanationStep(history[full_length - length :], term, float(probability)))
    return Explanation(steps)
