"""`lmcore explain`: where one probability comes from."""

import json
from typing import Any

import click

from lmcore import ngram
from lmcore.cli import models
from lmcore.cli.options import settings_from
from lmcore.cli.reading import corpus_from, reads_text
from lmcore.cli.terminal import note, progress_bar, result
from lmcore.ngram.smoothers import fitted
from lmcore.text import Preparation


@click.command()
@click.option(
    "--history", metavar="WORDS", default="", help="The words before. Too few open a sentence."
)
@click.option("--word", metavar="WORD", required=True, help="The word to predict.")
@models.smoothers_option
@models.answer_option
@click.option("--json", "as_json", is_flag=True, help="Print the probabilities as JSON.")
@models.model_options
@reads_text
def explain(
    files: tuple[str, ...],
    history: str,
    word: str,
    smoothers: str,
    answer: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Train on all of FILE, and show each model's working for P(word | history)."""
    names, settings = models.smoother_names(smoothers), models.model_settings(options)
    with progress_bar() as progress:
        corpus = corpus_from(files, settings_from(Preparation, options), progress)
        counts = ngram.count(corpus, settings)
        counts.lexicon.read_word(word)  # Refuse it before any network is trained.
        chosen = models.named(names, counts, settings, progress)

    for token in dict.fromkeys(counts.lexicon.tokenizer.tokens([history, word])):
        if token not in counts.lexicon.ids:
            note(f"{token!r} is not in V, so it is an unknown word.")
    rows, workings = [], []
    for name, smoother in chosen.items():
        model = fitted(smoother, counts, settings)
        for line in model.notes:
            note(f"{name}: {line}")
        explanation = ngram.explain(model, word, history)
        row: dict[str, Any] = {"smoother": name, "probability": explanation.probability}
        workings.append(repr(explanation))
        if answer is not None:
            diagnosis = ngram.why_different(answer, corpus, model, word, history)
            row["answer"] = models.diagnosis_as_json(diagnosis)
            workings.append(repr(diagnosis))
        rows.append(row)
    result(json.dumps({"results": rows}, ensure_ascii=False) if as_json else "\n\n".join(workings))
