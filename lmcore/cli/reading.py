"""FILE... and the text options, as every command that reads a corpus takes them."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from lmcore.cli.options import Command, options_for
from lmcore.cli.terminal import note
from lmcore.errors import LabError
from lmcore.progress import Progress
from lmcore.text import Corpus, FileOptions, Preparation, Upload, read_uploads
from lmcore.text.corpora.library import find_sample
from lmcore.text.limits import SCRIPT_LIMIT, check_size
from lmcore.text.upload import files_under, uploads_at

SAMPLE_PREFIX = "sample:"
STANDARD_INPUT = "-"


class ReadsTestFiles(click.Command):
    """A command with `--test FILE`, which takes one file each time that it is given."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        parser = self.make_parser(ctx)
        whole = parser.parse_args(list(args))[0]
        for place, argument in enumerate(args):
            if argument.partition("=")[0] != "--test":
                continue
            end = place + (1 if "=" in argument else 2)
            following = args[end] if end < len(args) else "--"
            # `--test a.txt b.txt` is clear only if b.txt is all that there is to train on.
            is_file = following == STANDARD_INPUT or not following.startswith("-")
            if is_file and len(whole["files"]) > 1:
                raise click.UsageError(
                    f"Is {following} for training or for testing? Put the training files before "
                    "--test, and give --test again before each test file, or give it a folder."
                )
        return super().parse_args(ctx, args)


def reads_text(command: Command) -> Command:
    """Give a command `files`, and the options for `settings_from(Preparation, options)`."""
    files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
    return files(options_for(Preparation)(command))


def corpus_from(
    files: Sequence[str], preparation: Preparation, progress: Progress, role: str | None = None
) -> Corpus:
    """Read files, folders, `-` and `sample:NAME`. A `role`, such as Test, has them named."""
    uploads: list[Upload] = []
    names, size = [], 0
    for file in map(str, files):
        path, options = FileOptions.from_argument(file)
        if path.startswith(SAMPLE_PREFIX):
            sample = find_sample(path.removeprefix(SAMPLE_PREFIX))
            found = [upload.overruled(**options.changes()) for upload in sample.uploads(progress)]
            if len(files) == 1:
                preparation = sample.adapt(preparation)
        elif path == STANDARD_INPUT:
            found = [upload_from(file)]
        else:
            found = uploads_at(path, **options.changes())
        uploads += found
        check_size(size := size + sum(len(upload.content) for upload in found), SCRIPT_LIMIT)
        names.append(f"{path} ({len(found):,} files)" if len(found) > 1 else path)

    reading = read_uploads(uploads, preparation, progress)
    if role:
        note(f"{role} text: {', '.join(names)}")
    for line in reading.notes:
        note(line)
    return reading.corpus


def upload_from(file: str | Path) -> Upload:
    """One file, or `-`, with any `::option=value` that follows its name."""
    path, options = FileOptions.from_argument(str(file))
    if path != STANDARD_INPUT:
        return Upload.from_path(path, **options.changes())
    context = click.get_current_context()
    if context.meta.get("standard input was read"):
        raise LabError("Standard input (-) can be read only once. Save the text to a file.")
    context.meta["standard input was read"] = True
    return Upload.from_stream("standard input", sys.stdin.buffer, **options.changes())


def sources(files: Sequence[str]) -> list[Path]:
    """The files on disk that these arguments name, which no result may be written over."""
    paths = [Path(FileOptions.from_argument(str(file))[0]) for file in files]
    return [one for path in paths for one in (files_under(path) if Path(path).is_dir() else [path])]
