"""The Python and the command that give this page's figures."""

from lmcore.ngram import SplitSettings
from lmcore.ngram.settings import MAX_ORDER
from pages.corpus_panels.charts import LENGTH, TOP
from pages.parts import controls, panels
from pages.state.chosen_corpus import ChosenCorpus


def show(text: ChosenCorpus) -> None:
    split = SplitSettings()
    parts = "corpus, test" if text.test else f"*corpus.split({split.test_share}, seed={split.seed})"
    lines = [
        "from lmcore.ngram import top_ngrams, unseen_shares",
        text.python(),
        "print(corpus)",
        f"print(top_ngrams(corpus, {controls.value('order', LENGTH)}, {TOP}))",
        f"print(unseen_shares({parts}, {MAX_ORDER}))",
    ]
    files = {upload.name: upload.content for upload in text.files}
    panels.reproduce("\n".join(lines), ["lmcore", "tokens", *text.arguments()], files)
