"""A probability's working, as a model shows it."""

from dataclasses import dataclass

from lmcore.arrays import Ints
from lmcore.ngram.lexicon import Lexicon
from lmcore.term import Definition, Term, latex_number

MOST_LISTED = 6  # words in a line of a sum


@dataclass(frozen=True)
class ExplanationStep:
    """The estimate from one history. `term` is None for a model that shows no formula."""

    history: tuple[str, ...]
    term: Term | None
    probability: float
    remark: str = ""  # plain text, where the usual formula does not apply
    symbol: str = r"P(w \mid h)"

    @property
    def latex(self) -> list[str]:
        """The formula, and on a second line the same with the counts filled in."""
        result = latex_number(self.probability)
        if self.term is None or self.term.symbols == result:
            return [f"{self.symbol} = {result}"]
        numbers = " = ".join(dict.fromkeys([self.term.numbers, result]))
        return [f"{self.symbol} = {self.term.symbols}", f"= {numbers}"]

    @property
    def definitions(self) -> list[Definition]:
        definitions = self.term.definitions if self.term else ()
        return list({definition.symbol: definition for definition in definitions}.values())


def listed(lexicon: Lexicon, words: Ints) -> str:
    """The first few of these words, and how many more there are."""
    shown = ", ".join(lexicon.spell(words[:MOST_LISTED]))
    return shown if len(words) <= MOST_LISTED else f"{shown} and {len(words) - MOST_LISTED:,} more"
