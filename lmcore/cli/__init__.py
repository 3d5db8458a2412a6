"""The `lmcore` command. Each subcommand is a module, imported only when it is used."""

from importlib import import_module
from typing import Any

import click

from lmcore.errors import LabError

COMMANDS = {
    "app": "Open the lab in a browser.",
    "tokens": "Print one tokenised sentence a line.",
    "compare": "Compare n-gram smoothers by perplexity.",
    "explain": "Show the working of one probability.",
    "classify": "Label documents with one language model for each class.",
    "embed": "Make word vectors.",
    "evaluate": "Score word vectors on a file of questions.",
}


class _Lab(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"lmcore.cli.{name}"), name) if name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LabError as error:
            raise click.ClickException(str(error)) from error
        except click.UsageError as error:
            error.ctx = None  # A refusal is one line, without the usage text.
            raise


@click.group(cls=_Lab)
@click.version_option(package_name="lmcore")
def main() -> None:
    """Language Model Lab: n-gram smoothing, word2vec and a neural language model."""
