"""Results go to standard output in UTF-8; notes and progress bars go to standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from lmcore.errors import LabError
from lmcore.progress import Progress, silent


def result(text: str) -> None:
    try:
        click.echo(text.encode("utf-8"))
    except BrokenPipeError:  # The reader has seen enough, and click ends quietly.
        raise
    except OSError as error:
        with suppress(OSError):  # Else Python would try again as it exits, and complain.
            sys.stdout.close()
        raise LabError(f"Can't write the results: {error.strerror}.") from error


def note(text: str) -> None:
    click.echo(text, err=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """One bar that each task takes over in turn. It is drawn only on a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from tqdm import tqdm  # slow to import

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with tqdm(total=1.0, bar_format=layout, leave=False) as bar:

        def show(task: str, done: float) -> None:
            bar.set_description_str(task, refresh=False)
            if done < bar.n:
                bar.reset()
            bar.update(done - bar.n)

        yield show
