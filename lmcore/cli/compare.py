"""`lmcore compare`: perplexity under several smoothers."""

import json
import math
import time
from pathlib import Path
from typing import Any

import click

from lmcore import display, ngram
from lmcore.cli import models
from lmcore.cli.options import options_for, settings_from
from lmcore.cli.reading import ReadsTestFiles, corpus_from, reads_text, sources
from lmcore.cli.terminal import note, progress_bar, result
from lmcore.ngram.exports.arpa import arpa_obstacle
from lmcore.ngram.scoring import HeldOutText
from lmcore.text import Preparation


@click.command(cls=ReadsTestFiles)
@click.option("--test", metavar="FILE", multiple=True, help="A test text. FILE is then not split.")
@models.smoothers_option
@models.answer_option
@click.option("--export", type=Path, metavar="DIR", help="Write CSV tables and ARPA models here.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@models.model_options
@options_for(ngram.SplitSettings)
@reads_text
def compare(
    files: tuple[str, ...],
    test: tuple[str, ...],
    smoothers: str,
    answer: str | None,
    export: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Compare n-gram smoothers by their perplexity on held-out text. Lower is better."""
    names, settings = models.smoother_names(smoothers), models.model_settings(options)
    split = settings_from(ngram.SplitSettings, options)

    with progress_bar() as progress:
        start = time.perf_counter()
        preparation = settings_from(Preparation, options)
        corpus = corpus_from(files, preparation, progress, "Training" if test else None)
        if test:
            train, held_out = corpus, corpus_from(test, corpus.preparation, progress, "Test")
        else:
            train, held_out = ngram.split(corpus, split)
        progress("Counting", 0)
        text = HeldOutText.of(held_out, ngram.count(train, settings))
        chosen = models.named(names, text.counts, settings, progress)
        comparison = ngram.Comparison.on(text, settings, chosen, progress)
        rows = comparison.results()
        seconds = time.perf_counter() - start
        if export:
            read = [*files, *test, *filter(None, [options["vocabulary"]])]
            ngram.export(comparison, export, progress, sources(read))

    _print_notes(comparison, bool(export))
    if export and (older := ", ".join(_left_over(export, names))):
        note(f"{export} also holds older files, which may be of another text: {older}.")
    lines = [display.plain_table(comparison.table())]
    for row in rows:
        if answer is not None and row["perplexity"] is not None:
            model = comparison.models[row["smoother"]]
            diagnosis = ngram.why_different_perplexity(answer, train, held_out, model)
            row["answer"] = models.diagnosis_as_json(diagnosis)
            lines.append(f"{row['smoother']}: {diagnosis!r}")
    result(_json(rows, seconds) if as_json else "\n\n".join(lines))


def _print_notes(comparison: ngram.Comparison, exported: bool) -> None:
    for line in comparison.notes:
        note(line)
    for name, model in comparison.models.items():
        for line in comparison.notes_on(name):
            note(f"{name}: {line}")
        if exported and (obstacle := arpa_obstacle(model)):
            note(f"{name}: No ARPA file is written, because {obstacle}.")


def _left_over(folder: Path, exported: list[str]) -> list[str]:
    """The files of the smoothers that this export left out."""
    others = (name for name in models.NAMES if name not in exported)
    files = (f"{name}.{kind}" for name in others for kind in ("csv", "arpa"))
    return [file for file in files if (folder / file).is_file()]


def _json(rows: list[dict[str, Any]], seconds: float) -> str:
    infinite = (math.inf, -math.inf)
    finite = [{key: None if row[key] in infinite else row[key] for key in row} for row in rows]
    return json.dumps({"seconds": seconds, "results": finite}, ensure_ascii=False)
