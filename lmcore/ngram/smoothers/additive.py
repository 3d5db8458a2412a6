"""Relative frequencies, and the simplest repair to them (Laplace; Lidstone for any k)."""

from lmcore.ngram.lookup import Cells
from lmcore.ngram.model import Model
from lmcore.term import Term, constant, named


class Unsmoothed(Model):
    name = "mle"
    title = "Unsmoothed"
    idea = "Trust the counts completely: what was never seen is impossible."
    backs_off = False

    def formula(self, cells: Cells, lower: Term) -> Term:
        return self.count(cells) / self.total(cells)

    def unseen_history(self) -> Term:
        return constant(0.0)


class AddOne(Model):
    name = "add_one"
    title = "Add-one"
    idea = "Pretend that every word followed every history k more times than it did."
    parameter = "add_k"
    backs_off = False

    def formula(self, cells: Cells, lower: Term) -> Term:
        k = named("k", self.settings.add_k, "what is added to every count")
        return (self.count(cells) + k) / (self.total(cells) + k * self.V)
