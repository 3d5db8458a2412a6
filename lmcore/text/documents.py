"""Where each sentence came from. A document is a file, or one row of a table."""

from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Ints


@dataclass(frozen=True, eq=False, repr=False)
class Documents:
    """Every document has at least one sentence."""

    of_sentence: Ints  # for each sentence, the number of its document
    files: tuple[str, ...]
    file: Ints  # for each document, a position in `files`
    row: Ints  # for each document, its row below the header, from 1; or 0 for a whole file
    labels: list[str]  # for each document, its class; or ""

    def __len__(self) -> int:
        return len(self.labels)

    def name(self, document: int) -> str:
        file, row = self.files[self.file[document]], self.row[document]
        return f"{file}, row {row}" if row else file

    def select(self, sentences: Ints) -> "Documents":
        """The documents of the sentences at these positions, numbered afresh."""
        chosen = self.of_sentence[sentences]
        is_kept = np.bincount(chosen, minlength=len(self)) > 0
        kept, numbers = np.flatnonzero(is_kept), np.cumsum(is_kept, dtype=np.int32) - 1
        labels = [self.labels[document] for document in kept.tolist()]
        return Documents(numbers[chosen], self.files, self.file[kept], self.row[kept], labels)

    def __repr__(self) -> str:
        return f"<Documents: {len(self):,}>"
