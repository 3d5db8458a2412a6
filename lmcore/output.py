"""Writing results: whole files or none, and tables that a spreadsheet won't run."""

import csv
import io
import os
import signal
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import FrameType

from lmcore.errors import LabError
from lmcore.progress import Progress, silent

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def check_destination(path: Path, sources: Iterable[str | Path] = ()) -> None:
    """Refuse, before any long work, a file that can't be written or that is one of `sources`."""
    try:
        if path.exists() and not path.is_file():
            raise LabError(f"Can't write {path}: it is a folder or a device. Give a file's name.")
        if not path.parent.is_dir():
            raise LabError(f"Can't write {path}: there is no folder {path.parent}.")
        if not os.access(path.parent, os.W_OK):
            raise LabError(f"Can't write {path}: the folder is read-only.")
        if path.exists() and _is_among(path, sources):
            raise LabError(f"{path} is one of the texts, and would be lost. Write somewhere else.")
    except OSError as error:
        raise LabError(f"Can't use {error.filename}: {error.strerror}.") from error


def write_whole(path: str | Path, chunks: Iterable[bytes]) -> None:
    """Write beside `path` and then rename, so that a failure leaves an older file as it was."""
    check_destination(Path(path))
    _write_together({Path(path): lambda: chunks})


def write_folder(
    folder: str | Path,
    files: Mapping[str, Callable[[], Iterable[bytes]]],
    sources: Sequence[str | Path] = (),
    stale: Iterable[str] = (),
    progress: Progress = silent,
) -> None:
    """Write all the files, or leave the folder's files as they were.

    `stale` has the names or patterns of older files that would be taken for part of this export.
    Those go, and any other file stays. None of the `sources` is replaced or removed.
    """
    folder = Path(folder)
    with _failure_reported(folder):
        folder.mkdir(parents=True, exist_ok=True)
    makers = {folder / name: make for name, make in files.items()}
    for path in makers:
        check_destination(path, sources)
    older = {path for pattern in stale for path in folder.glob(pattern) if path.is_file()}
    outdated = [path for path in older - set(makers) if not _is_among(path, sources)]
    _write_together(makers, outdated, progress)


def _write_together(
    makers: Mapping[Path, Callable[[], Iterable[bytes]]],
    outdated: Sequence[Path] = (),
    progress: Progress = silent,
) -> None:
    """No file takes its name until every one has been written."""
    # Resolving keeps a link pointing at its file.
    drafts = {path: path.resolve().with_name(f".{uuid.uuid4().hex}.part") for path in makers}
    with _on_stop_signals(_stop):
        try:
            for done, (path, make) in enumerate(makers.items()):
                progress(f"Writing {path.name}", done / len(makers))
                with _failure_reported(path), drafts[path].open("wb") as file:
                    file.writelines(make())
            with _uninterrupted():
                for path, draft in drafts.items():
                    with _failure_reported(path):
                        draft.replace(path.resolve())
                for path in outdated:
                    with _failure_reported(path):
                        path.unlink()
        finally:
            with _uninterrupted():
                for draft in drafts.values():
                    with suppress(OSError):
                        draft.unlink()


@contextmanager
def _failure_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LabError(f"Can't write {path}: {error.strerror}.") from error


def _is_among(path: Path, sources: Iterable[str | Path]) -> bool:
    return any(Path(source).exists() and path.samefile(source) for source in sources)


def _stop(number: int, frame: FrameType | None) -> None:
    """Left alone, these signals end Python at once, with the drafts still on disk."""
    raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A signal that comes meanwhile takes effect afterwards."""
    waiting: list[int] = []
    with _on_stop_signals(lambda number, _: waiting.append(number)):
        yield
    for number in waiting:
        signal.raise_signal(number)


@contextmanager
def _on_stop_signals(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """A program that has its own handler for a signal keeps it."""
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():
            for number in _STOP_SIGNALS:
                if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler, _stop):
                    restoring.callback(signal.signal, number, signal.signal(number, handler))
        yield


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV with numbers at full precision. Text that looks like a formula gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel reads UTF-8 as a legacy encoding.
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
