"""Writing results: whole files or none, and tables that a spreadsheet won't run."""

import csv
import io
import os
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path

from lmcore.errors import LabError

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def check_destination(path: Path, sources: Iterable[str | Path] = ()) -> None:
    """Refuse, before any long work, a file that can't be written or that is one of `sources`."""
    try:
        if path.exists() and not path.is_file():
            raise LabError(f"Can't write {path}: it is a folder or a device. Give a file's name.")
        if not path.parent.is_dir():
            raise LabError(f"Can't write {path}: there is no folder {path.parent}.")
        if not os.access(path.parent, os.W_OK):
            raise LabError(f"Can't write {path}: the folder is read-only.")
        if path.exists() and any(Path(text).exists() and path.samefile(text) for text in sources):
            raise LabError(f"{path} is one of the texts, and would be lost. Write somewhere else.")
    except OSError as error:
        raise LabError(f"Can't use {error.filename}: {error.strerror}.") from error


def write_whole(path: str | Path, chunks: Iterable[bytes]) -> None:
    """Write beside `path` and then rename, so that a failure leaves an older file as it was."""
    check_destination(Path(path))
    path = Path(path).resolve()  # A link keeps pointing at its file.
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        draft.replace(path)
    except OSError as error:
        raise LabError(f"Can't write {path}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV with numbers at full precision. Text that looks like a formula gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel reads UTF-8 as a legacy encoding.
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
