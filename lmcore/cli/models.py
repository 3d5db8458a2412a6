"""The options of every command that fits n-gram models, and the models that they name."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import click

from lmcore import ngram
from lmcore.cli.options import Command, options_for, settings_from
from lmcore.cli.reading import upload_from
from lmcore.errors import LabError
from lmcore.ngram.counts import Counts
from lmcore.ngram.homework.answers import Answer
from lmcore.ngram.homework.diagnosis import Diagnosis
from lmcore.ngram.smoothers import Smoother
from lmcore.progress import Progress
from lmcore.text import decode

NETWORKS = ("neural", "mixture")
NAMES = (*ngram.SMOOTHERS, *NETWORKS)


def model_options(command: Command) -> Command:
    """Give a command the options for `model_settings`."""
    command = options_for(ngram.NgramSettings)(command)
    for option in command.__click_params__:  # type: ignore[attr-defined]
        if option.name == "vocabulary":
            option.metavar = "FILE"
    return command


def model_settings(options: Mapping[str, Any]) -> ngram.NgramSettings:
    if options["vocabulary"] is None:
        return settings_from(ngram.NgramSettings, options)
    file = upload_from(options["vocabulary"])
    words = decode(file.content, file.options.encoding)
    if not words.strip():
        raise LabError(f"The vocabulary file {file.name} is empty. List its words, one a line.")
    return settings_from(ngram.NgramSettings, {**options, "vocabulary": words})


smoothers_option = click.option(
    "--smoothers",
    metavar="NAME,...|all",
    default=",".join(ngram.CLASSIC),
    help=f"Any of {', '.join(NAMES)}. By default, the six from add_one to kneser_ney.",
)


def smoother_names(typed: str, offered: Collection[str] = NAMES) -> list[str]:
    """The names in `--smoothers`. A wrong one is refused before any file is read."""
    listed = typed.replace(",", " ").split()
    names = [one for name in listed for one in (ngram.ALL if name == "all" else [name])]
    for name in names:
        if name not in offered:
            where = " for this command" if name in NAMES else ""
            raise LabError(
                f"There is no smoother {name!r}{where}. Choose from {', '.join(offered)}."
            )
    if not names:
        raise LabError("Choose at least one smoother.")
    return names


def named(
    names: Sequence[str], counts: Counts, settings: ngram.NgramSettings, progress: Progress
) -> dict[str, Smoother]:
    """What each name stands for. A network is trained here, once, if any name needs it."""
    chosen: dict[str, Smoother] = {name: name for name in names}
    if chosen.keys() & NETWORKS:
        from lmcore import neural  # slow to import

        trained = neural.train(counts, settings, progress=progress)
        for name in chosen.keys() & NETWORKS:
            chosen[name] = trained.model if name == "neural" else trained.mixture
    return chosen


def _checked_answer(context: click.Context, option: click.Parameter, typed: str | None) -> Any:
    if typed is not None:
        Answer.read(typed)
    return typed


answer_option = click.option(
    "--answer",
    metavar="NUMBER",
    callback=_checked_answer,
    help="Your own value, such as 3/14 or 0.214. If it differs, the lab looks for the reason.",
)


def diagnosis_as_json(diagnosis: Diagnosis) -> dict[str, Any]:
    causes = [cause.description for cause in diagnosis.causes]
    return {"verdict": diagnosis.verdict, "message": diagnosis.message, "causes": causes}
