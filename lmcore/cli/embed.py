"""`lmcore embed`: text in, word vectors out."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from lmcore.cli.options import options_for, settings_from
from lmcore.cli.reading import corpus_from, reads_text
from lmcore.cli.terminal import note, progress_bar, result
from lmcore.output import check_destination
from lmcore.text import Preparation
from lmcore.word2vec.files import save_vectors
from lmcore.word2vec.settings import PRESETS, THREADS, TrainingSettings
from lmcore.word2vec.training.trainer import Training, train


@click.command()
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The file to write.")
@click.option("--binary", is_flag=True, help="Write word2vec's binary format instead of text.")
@click.option(
    "--preset",
    type=click.Choice(list(PRESETS)),
    default="default",
    help="Start from these settings. Other options override them.",
)
@options_for(TrainingSettings)
@click.option("--threads", default=THREADS.default, help=THREADS.help, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the time and the losses as JSON.")
@reads_text
def embed(
    files: tuple[str, ...],
    out: Path,
    binary: bool,
    preset: str,
    threads: int,
    as_json: bool,
    **options: Any,
) -> None:
    """Train word2vec vectors on all of FILE..., and write them in word2vec's text format.

    FILE is plain text, CSV, TSV, JSON Lines, Word or PDF; or sample:NAME, such as sample:tales.
    The vectors may take 4 GB of memory to train.
    """
    settings = replace(PRESETS[preset].settings, **_typed_settings(options))
    THREADS.check(threads)
    check_destination(out, files)
    with progress_bar() as progress:
        corpus = corpus_from(files, settings_from(Preparation, options), progress)
        training = train(corpus, settings, threads, progress)
        progress("Writing", 0)
        save_vectors(training.vectors, out, binary)
    for line in training.notes:
        note(line)
    figures = {"train_seconds": training.seconds, "loss": training.losses}
    result(json.dumps(figures) if as_json else _summary(training, out))


def _typed_settings(options: dict[str, Any]) -> dict[str, Any]:
    source = click.get_current_context().get_parameter_source
    names = TrainingSettings.rules()
    return {name: options[name] for name in names if source(name) != ParameterSource.DEFAULT}


def _summary(training: Training, out: Path) -> str:
    vectors, settings = training.vectors, training.settings
    losses = [f"{loss:.3f}" for loss in training.losses if loss is not None]
    return (
        f"Wrote {len(vectors):,} vectors of {vectors.dim} dimensions to {out}.\n"
        f"Epochs {settings.epochs:,}, minimum count {settings.min_count:,}, "
        f"subsampling threshold {settings.subsample:g}; trained in {training.seconds:.2f} s.\n"
        f"Loss per pair: from {losses[0]} to {losses[-1]}."
    )
