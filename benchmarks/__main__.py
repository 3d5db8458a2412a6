"""Run the benchmarks, and print one Markdown table for each."""

import os
import platform
from importlib import import_module

import click

from lmcore import LabError

SUITES = (
    "ngram", "scale", "classify", "word2vec", "vectors", "neural", "text",
    "clicks", "waits", "start", "classroom", "memory",
)  # fmt: skip


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(SUITES))
def main(suites: tuple[str, ...]) -> None:
    """Run SUITES, or all of them. Run nothing else meanwhile."""
    click.echo(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for suite in suites or SUITES:
        click.echo(f"\n## {suite}\n\n| Work | Result | Target | Met |\n|---|---|---|---|")
        try:
            for row in import_module(f"benchmarks.{suite}").run():
                met = "" if row.met is None else "yes" if row.met else "**no**"
                click.echo(f"| {row.work} | {row.result} | {row.target} | {met} |")
        except LabError as problem:
            raise click.ClickException(str(problem)) from problem


if __name__ == "__main__":
    main()
