"""About the most memory that reading some files takes, so that a server can plan for it."""

from collections.abc import Sequence

from lmcore.text.preparation import DEFAULT, Preparation
from lmcore.text.upload import Upload


def bytes_needed(uploads: Sequence[Upload], preparation: Preparation = DEFAULT) -> int:
    factor = 25 if preparation.unit == "characters" else 15
    return factor * sum(len(upload.content) for upload in uploads)
