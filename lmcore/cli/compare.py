"""`lmcore compare`: perplexity under several smoothers."""

import json
import math
import time
from pathlib import Path
from typing import Any

import click

from lmcore import ngram
from lmcore.cli.options import options_for, settings_from
from lmcore.cli.reading import corpus_from, reads_text
from lmcore.cli.terminal import note, progress_bar, result
from lmcore.ngram.smoothers import smoothers_named
from lmcore.text import Preparation

COLUMNS = {
    "perplexity": ",.2f",
    "perplexity_known": ",.2f",
    "cross_entropy": ".4f",
    "log2_probability": ",.1f",
    "tokens": ",",
    "unknown": ",",
}


@click.command()
@click.option("--test", metavar="FILE", multiple=True, help="A test text. FILE is then not split.")
@click.option(
    "--smoothers",
    metavar="NAME,...|all",
    default=",".join(ngram.CLASSIC),
    help=f"Any of {', '.join(ngram.SMOOTHERS)}. By default, the six from add_one to kneser_ney.",
)
@click.option("--export", type=Path, metavar="DIR", help="Write CSV tables and ARPA models here.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@options_for(ngram.NgramSettings)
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
    names = ngram.ALL if smoothers == "all" else smoothers.replace(",", " ").split()
    smoothers_named(names)  # Refuse a wrong name before reading anything.
    settings = settings_from(ngram.NgramSettings, options)
    split = settings_from(ngram.SplitSettings, options)

    with progress_bar() as progress:
        start = time.perf_counter()
        corpus = corpus_from(files, settings_from(Preparation, options), progress)
        if test:
            texts = corpus, corpus_from(test, corpus.preparation, progress)
        else:
            texts = ngram.split(corpus, split)
        comparison = ngram.compare(*texts, settings, names, progress)
        rows = comparison.results()
        seconds = time.perf_counter() - start
        if export:
            ngram.export(comparison, export, progress, sources=files + test)

    for row in rows:
        for line in row["notes"]:
            note(f"{row['smoother']}: {line}")
    result(_json(rows, seconds) if as_json else _table(rows))


def _json(rows: list[dict[str, Any]], seconds: float) -> str:
    finite = [row | {name: None for name in COLUMNS if math.isinf(row[name])} for row in rows]
    return json.dumps({"seconds": seconds, "results": finite}, ensure_ascii=False)


def _table(rows: list[dict[str, Any]]) -> str:
    lines = [["smoother", *COLUMNS]]
    lines += [[row["smoother"], *(format(row[n], COLUMNS[n]) for n in COLUMNS)] for row in rows]
    name_width, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([name.ljust(name_width), *map(str.rjust, figures, widths)])
        for name, *figures in lines
    )
