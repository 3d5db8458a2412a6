"""FILE... and the text options, as every command that reads a corpus takes them."""

from collections.abc import Sequence

import click

from lmcore.cli.options import Command, options_for
from lmcore.cli.terminal import note
from lmcore.progress import Progress
from lmcore.text import Corpus, FileOptions, Preparation, read_uploads
from lmcore.text.corpora.library import find_sample
from lmcore.text.limits import SCRIPT_LIMIT
from lmcore.text.upload import uploads_at

SAMPLE_PREFIX = "sample:"


def reads_text(command: Command) -> Command:
    """Give a command `files`, and the options for `settings_from(Preparation, options)`."""
    files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
    return files(options_for(Preparation)(command))


def corpus_from(
    files: Sequence[str], preparation: Preparation, progress: Progress, role: str | None = None
) -> Corpus:
    """Read files, or corpora named as `sample:NAME`. Notes go to standard error."""
    if role:
        note(f"{role} text: {', '.join(files)}")
    uploads = []
    for file in map(str, files):
        if file.startswith(SAMPLE_PREFIX):
            sample = find_sample(file.removeprefix(SAMPLE_PREFIX))
            uploads += sample.uploads(progress)
            if len(files) == 1:
                preparation = sample.adapt(preparation)
        else:
            path, options = FileOptions.from_argument(file)
            uploads += uploads_at(path, **options.changes())
    reading = read_uploads(uploads, preparation, progress, SCRIPT_LIMIT)
    for line in reading.notes:
        note(line)
    return reading.corpus
