"""What the lab needs of a language model, whether it counts, learns, or is a student's own."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.ngram.counts import Counts
from lmcore.ngram.lexicon import History
from lmcore.ngram.queries import Queries
from lmcore.ngram.settings import NgramSettings
from lmcore.ngram.working import ExplanationStep


class LanguageModel(ABC):
    """A subclass gives `distribution`. It can then be compared, scored, sampled and plotted."""

    name: str  # in results; by default, the class's name
    title: str  # in figures
    idea: str = ""  # one sentence for students
    parameter: ClassVar[str | None] = None  # its field in NgramSettings
    normalized: ClassVar[bool] = True  # If its rows don't sum to 1, it has no perplexity.

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.name = vars(cls).get("name", cls.__name__.lower())
        cls.title = vars(cls).get("title", cls.__name__)

    def __init__(self, counts: Counts, settings: NgramSettings = NgramSettings()) -> None:
        self.counts = counts  # `counts.text` is the training text itself.
        self.settings = settings
        self.lexicon = counts.lexicon
        self.order = counts.order
        self.notes: list[str] = []  # each fallback taken, and why
        self.prepare()

    def prepare(self) -> None:  # noqa: B027
        """Estimate anything that the model needs beyond the counts."""

    @abstractmethod
    def distribution(self, history: History) -> Floats:
        """P(w | history) for all V words, by id.

        The history is the ids of the last order − 1 tokens, or of all of them back to `<s>`.
        """

    def probabilities(self, queries: Queries) -> Floats:
        """The answer to each query. Override this where whole distributions are too slow."""
        asked: dict[History, list[int]] = {}
        for query, before in enumerate(queries.histories(self.order - 1).tolist()):
            asked.setdefault(self.lexicon.history(before, self.order), []).append(query)
        answers = np.empty(len(queries))
        for history, among in asked.items():
            answers[among] = self.row(history)[queries.words[among]]
        return answers

    def steps(self, history: History, word: int) -> list[ExplanationStep]:
        """The working of one probability: the full history first, then any that it rests on."""
        (probability,) = self.probabilities(Queries.of_block(self.lexicon, [history], [word]))
        remark = "This model shows no formula."
        return [ExplanationStep(self.lexicon.spell(history), None, float(probability), remark)]

    def at_order(self, counts: Counts, settings: NgramSettings) -> "LanguageModel":
        """The same kind of model on `self.counts.up_to` a lower order."""
        return type(self)(counts, settings)

    def answer(self, queries: Queries) -> Floats:
        """`probabilities`, refused if the queries number their words in another way."""
        if not self.lexicon.matches(queries.lexicon):
            raise LabError(
                f"{self.title} has a vocabulary of its own, so it can't be compared with the rest. "
                "Make one ngram.Lexicon, and fit all the models with it."
            )
        return np.asarray(self.probabilities(queries), float)

    def row(self, before: Sequence[int]) -> Floats:
        """The distribution after any run of ids, however long."""
        row = np.asarray(self.distribution(self.lexicon.history(before, self.order)), float)
        if row.shape != (self.lexicon.size,):
            raise LabError(
                f"{self.title}'s distribution has {row.size:,} numbers, and needs one for each "
                f"word ({self.lexicon.description})."
            )
        return row

    def probability(self, word: str, after: str | Sequence[str] = ()) -> float:
        """P(word | after), read as the training text was. Too few words open a sentence."""
        history = self.lexicon.history(self.lexicon.read(after), self.order)
        cell = Queries.of_block(self.lexicon, [history], [self.lexicon.read_word(word)])
        return float(self.probabilities(cell)[0])

    def __repr__(self) -> str:
        return f"<{self.title}, order {self.order}, V = {self.lexicon.size:,}>"
