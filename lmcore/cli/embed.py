"""`lmcore embed`: text in, word vectors out."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from lmcore.cli.options import options_for, settings_from
from lmcore.cli.reading import corpus_from, reads_text, sources
from lmcore.cli.terminal import note, progress_bar, result
from lmcore.errors import LabError
from lmcore.output import check_destination
from lmcore.settings import Rule, Settings, flag
from lmcore.text import Preparation
from lmcore.word2vec import CountingSettings, count_vectors, save_vectors
from lmcore.word2vec.counting.counted import Counted
from lmcore.word2vec.settings import METHODS, PRESETS, THREADS, TrainingSettings
from lmcore.word2vec.training.trainer import Training, train

TRAINING, COUNTING = TrainingSettings.rules(), CountingSettings.rules()


class EmbedOptions(Settings):
    """The settings of both ways to make vectors, each once."""

    @classmethod
    def rules(cls) -> dict[str, Rule]:
        method = replace(
            TRAINING["method"],
            help="Predict the centre word from each neighbour (skipgram) or from their mean "
            "(cbow), or count the neighbours and take the table's SVD.",
            choices=METHODS | {"svd": "Counting"},
        )
        counting_only = {name: rule for name, rule in COUNTING.items() if name not in TRAINING}
        return TRAINING | {"method": method} | counting_only


@click.command()
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The file to write.")
@click.option("--binary", is_flag=True, help="Write word2vec's binary format instead of text.")
@click.option(
    "--preset",
    type=click.Choice(list(PRESETS)),
    default="default",
    help="Start from these settings. Other options override them.",
)
@options_for(EmbedOptions)
@click.option("--threads", default=THREADS.default, help=THREADS.help, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the time and the losses as JSON.")
@reads_text
def embed(files: tuple[str, ...], out: Path, binary: bool, as_json: bool, **options: Any) -> None:
    """Make word vectors from all of FILE..., and write them in word2vec's text format.

    FILE is a file, a folder, - for standard input, or sample:NAME, such as sample:tales.
    --contexts, --weighting, --context-exponent and --singular-power are for --method svd.
    """
    source = click.get_current_context().get_parameter_source
    names = [*EmbedOptions.rules(), "preset", "threads"]
    typed = {name: options[name] for name in names if source(name) != ParameterSource.DEFAULT}
    settings = _settings(typed)
    THREADS.check(options["threads"])
    check_destination(out, sources(files))

    made: Training | Counted
    with progress_bar() as progress:
        corpus = corpus_from(files, settings_from(Preparation, options), progress, "Training")
        if isinstance(settings, CountingSettings):
            made = count_vectors(corpus, settings, progress)
        else:
            made = train(corpus, settings, options["threads"], progress)
        progress("Writing", 0)
        save_vectors(made.vectors, out, binary)
    for line in *made.notes, *_unused(typed, settings):
        note(line)
    figures = {"train_seconds": made.seconds, "loss": getattr(made, "losses", [])}
    result(json.dumps(figures) if as_json else _summary(made, out))


def _settings(typed: dict[str, Any]) -> TrainingSettings | CountingSettings:
    if "method" in typed:
        EmbedOptions.rules()["method"].check(typed["method"])
    if typed.get("method") == "svd":
        return CountingSettings(**{name: typed[name] for name in typed if name in COUNTING})
    if misplaced := [name for name in typed if name in COUNTING.keys() - TRAINING]:
        raise LabError(f"{flag(misplaced[0])} is for vectors made by counting. Add --method svd.")
    preset = PRESETS[typed.get("preset", "default")].settings
    return replace(preset, **{name: typed[name] for name in typed if name in TRAINING})


def _unused(typed: dict[str, Any], settings: TrainingSettings | CountingSettings) -> list[str]:
    if isinstance(settings, CountingSettings):
        choice, unused = "--method svd", typed.keys() - COUNTING - {"method"}
    else:
        choice = f"--objective {settings.objective}"
        unused = set() if settings.objective == "negatives" else {"negatives", "noise_exponent"}
    return [f"{flag(name)} has no effect with {choice}." for name in typed if name in unused]


def _summary(made: Training | Counted, out: Path) -> str:
    wrote = f"Wrote {len(made.vectors):,} vectors of {made.vectors.dim} dimensions to {out}."
    if isinstance(made, Counted):
        return (
            f"{wrote}\n"
            f"Minimum count {made.settings.min_count:,}; counted in {made.seconds:.2f} s.\n"
            f"These dimensions hold {made.share_kept:.0%} of the weighted table's sum of squares."
        )
    settings, losses = made.settings, [loss for loss in made.losses if loss is not None]
    return (
        f"{wrote}\nWindow {settings.window}, epochs {settings.epochs:,}, minimum count "
        f"{settings.min_count:,}, subsampling threshold {settings.subsample:g}; trained in "
        f"{made.seconds:.2f} s.\nLoss per pair: from {losses[0]:.3f} to {losses[-1]:.3f}."
    )
