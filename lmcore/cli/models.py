"""The options of every command that fits n-gram models, and the models that they name."""

from collections.abc import Mapping
from typing import Any

import click

from lmcore import ngram
from lmcore.cli.options import Command, options_for, settings_from
from lmcore.cli.reading import upload_from
from lmcore.errors import LabError
from lmcore.ngram.smoothers import resolved
from lmcore.text import decode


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
    help=f"Any of {', '.join(ngram.SMOOTHERS)}. By default, the six from add_one to kneser_ney.",
)


def smoother_names(typed: str) -> list[str]:
    """The names in `--smoothers`. A wrong one is refused before any file is read."""
    listed = typed.replace(",", " ").split()
    names = [one for name in listed for one in (ngram.ALL if name == "all" else [name])]
    return list(resolved(names))
