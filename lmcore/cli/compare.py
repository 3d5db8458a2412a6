"""`lmcore compare`: perplexity under several smoothers."""

import json
import math
import time
from pathlib import Path
from typing import Any

import click

from lmcore import display, ngram
from lmcore.cli.models import model_options, model_settings, smoother_names, smoothers_option
from lmcore.cli.options import options_for, settings_from
from lmcore.cli.reading import ReadsTestFiles, corpus_from, reads_text, sources
from lmcore.cli.terminal import note, progress_bar, result
from lmcore.ngram.exports.arpa import arpa_obstacle
from lmcore.text import Preparation


@click.command(cls=ReadsTestFiles)
@click.option("--test", metavar="FILE", multiple=True, help="A test text. FILE is then not split.")
@smoothers_option
@click.option("--export", type=Path, metavar="DIR", help="Write CSV tables and ARPA models here.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@model_options
@options_for(ngram.SplitSettings)
@reads_text
def compare(
    files: tuple[str, ...],
    test: tuple[str, ...],
    smoothers: str,
    export: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Compare n-gram smoothers by their perplexity on held-out text. Lower is better."""
    names, settings = smoother_names(smoothers), model_settings(options)
    split = settings_from(ngram.SplitSettings, options)

    with progress_bar() as progress:
        start = time.perf_counter()
        preparation = settings_from(Preparation, options)
        corpus = corpus_from(files, preparation, progress, "Training" if test else None)
        if test:
            texts = corpus, corpus_from(test, corpus.preparation, progress, "Test")
        else:
            texts = ngram.split(corpus, split)
        comparison = ngram.compare(*texts, settings, names, progress)
        rows = comparison.results()
        seconds = time.perf_counter() - start
        if export:
            read = [*files, *test, *filter(None, [options["vocabulary"]])]
            ngram.export(comparison, export, progress, sources(read))

    for line in comparison.notes:
        note(line)
    for name, model in comparison.models.items():
        for line in comparison.notes_on(name):
            note(f"{name}: {line}")
        if export and (obstacle := arpa_obstacle(model)):
            note(f"{name}: No ARPA file is written, because {obstacle}.")
    result(_json(rows, seconds) if as_json else display.plain_table(comparison.table()))


def _json(rows: list[dict[str, Any]], seconds: float) -> str:
    infinite = (math.inf, -math.inf)
    finite = [{key: None if row[key] in infinite else row[key] for key in row} for row in rows]
    return json.dumps({"seconds": seconds, "results": finite}, ensure_ascii=False)
