"""Mixing a history's own counts with the shorter history's estimate.

Witten and Bell (1991) let the history set the mix; Jelinek and Mercer (1980) fix it.
"""

from lmcore.ngram.lookup import Cells
from lmcore.ngram.model import Model
from lmcore.ngram.settings import USUAL_DISCOUNT
from lmcore.ngram.smoothers.discounting import discounted
from lmcore.term import Term, named


class WittenBell(Model):
    name = "witten_bell"
    title = "Witten-Bell"
    idea = "The more different words have followed a history, the likelier a new one is."

    def formula(self, cells: Cells, lower: Term) -> Term:
        followers = self.followers(cells)
        return (self.count(cells) + followers * lower) / (self.total(cells) + followers)


class JelinekMercer(Model):
    name = "jelinek_mercer"
    title = "Jelinek-Mercer"
    idea = "Mix the counts with the shorter history's estimate, always in the same proportion."
    parameter = "jelinek_mercer_weight"

    def formula(self, cells: Cells, lower: Term) -> Term:
        if cells.length == 1:
            return discounted(self, cells, lower, USUAL_DISCOUNT)
        weight = named(r"\lambda", self.settings.jelinek_mercer_weight, "the weight of the counts")
        return weight * (self.count(cells) / self.total(cells)) + (1 - weight) * lower
