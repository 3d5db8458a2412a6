"""`lmcore tokens`: what the models will see."""

from itertools import islice
from typing import Any

import click

from lmcore.cli.options import settings_from
from lmcore.cli.reading import corpus_from, reads_text
from lmcore.cli.terminal import progress_bar, result
from lmcore.text import Preparation


@click.command()
@reads_text
def tokens(files: tuple[str, ...], **options: Any) -> None:
    """Print one tokenised sentence a line, its tokens joined by one space.

    FILE is text, a table, a document, a web page or an archive; a folder of them; - for standard
    input; or sample:NAME, such as sample:tales. The files may hold 500 MB of text in all.

    To overrule a guess about one file, write FILE::column=review::encoding=windows-1252. Its other
    options are format, header-row, label-column and sentences.
    """
    with progress_bar() as progress:
        corpus = corpus_from(files, settings_from(Preparation, options), progress)
    lines = map(" ".join, corpus.sentences())
    while batch := list(islice(lines, 10_000)):
        result("\n".join(batch))
