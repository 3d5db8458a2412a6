"""FILE... and the text options, as every command that reads a corpus takes them."""

from collections.abc import Sequence
from pathlib import Path

import click

from lmcore.cli.options import Command, options_for
from lmcore.cli.terminal import note
from lmcore.progress import Progress
from lmcore.text import SAMPLES, Corpus, Preparation, Upload, read_uploads
from lmcore.text.reading import LIBRARY_LIMIT


def reads_text(command: Command) -> Command:
    """Give a command `files`, and the options for `settings_from(Preparation, options)`."""
    files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
    return files(options_for(Preparation)(command))


def corpus_from(files: Sequence[str], preparation: Preparation, progress: Progress) -> Corpus:
    """Read files, or corpora named as `sample:NAME`. Notes go to standard error."""
    uploads = []
    for file in files:
        if file.startswith("sample:"):
            uploads += SAMPLES[file.removeprefix("sample:")].uploads()
        else:
            uploads.append(Upload(Path(file).name, Path(file).read_bytes()))
    reading = read_uploads(uploads, preparation, progress, LIBRARY_LIMIT)
    for line in reading.notes:
        note(line)
    return reading.corpus
