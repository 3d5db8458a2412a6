"""The labs, in the order in which they are taught."""

import pkgutil
from dataclasses import dataclass
from pathlib import Path

from lmcore.paths import HOME
from lmcore.settings import Rule


@dataclass(frozen=True)
class Lab:
    title: str
    icon: str
    opening_sample: str
    summary: str
    sketch: str  # what the picture on its card shows
    settings: tuple[str, ...]  # named, so that listing the labs imports none of them
    panels: str  # the names that a link's `tab` may give

    def rules(self) -> dict[str, Rule]:
        """The settings that a link to this lab may give."""
        kinds = map(pkgutil.resolve_name, ("lmcore.text:Preparation", *self.settings))
        rules = {name: rule for kind in kinds for name, rule in kind.rules().items()}
        panels = dict.fromkeys(self.panels.split(), "")
        return rules | {"tab": Rule(str, None, "The panel", "", choices=panels)}


LABS = {
    "smoothing": Lab(
        "Smoothing",
        ":material/grid_on:",
        "tales",
        "Count which word follows which, and decide what to give the pairs you never saw. "
        "Any probability opens into its formula.",
        "A table of counts with gaps, and the same table with the gaps filled",
        ("lmcore.ngram:NgramSettings", "lmcore.ngram:SplitSettings"),
        "explain scores workings counts mass evidence continuation weights sentence generate "
        "classify answer experiments significance export",
    ),
    "word2vec": Lab(
        "word2vec",
        ":material/scatter_plot:",
        "small_world",
        "Watch words drift into neighbourhoods as a real model trains. "
        "Step inside one update, and ask for king − man + woman.",
        "A word map, with parallel arrows from man to king and from woman to queen",
        ("lmcore.word2vec:TrainingSettings",),
        "train step pairs dot draws cost ask map bias counting pmi judge compare spaces export",
    ),
    "neural": Lab(
        "Neural",
        ":material/network_node:",
        "tales",
        "Put the two together: a network that learns word vectors in order to predict the next "
        "word, in a race against the smoothers.",
        "A falling curve that crosses the smoothers' level lines",
        ("lmcore.ngram:NgramSettings", "lmcore.neural:NeuralSettings"),
        "train bits similar mixture significance forward sentence generate heatmaps export",
    ),
}


def script(page: str) -> Path:
    return HOME / "pages" / f"{page}.py"
