"""A vector file as a stream, unpacked as it is read, so that a huge one can be read in part."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePath
from typing import Any
from zipfile import BadZipFile, ZipFile

from lmcore.errors import LabError
from lmcore.text.upload import is_hidden

BUFFER = 1 << 20
_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"


@contextmanager
def opened(source: str | Path | bytes, limit: int, whole: bool) -> Iterator[io.BufferedReader]:
    """Reading more than `limit` bytes is refused: at once, if the `whole` file will be needed."""
    try:
        with ExitStack() as stack:
            stream: Any
            if isinstance(source, bytes):
                stream, size = io.BufferedReader(io.BytesIO(source)), len(source)
            else:
                stream, size = (
                    stack.enter_context(Path(source).open("rb")),
                    Path(source).stat().st_size,
                )
            if whole and size > limit:
                raise _too_large(limit)
            if stream.peek(4).startswith(_GZIP):
                stream = stack.enter_context(gzip.open(stream))
            elif stream.peek(4).startswith(_ZIP):
                archive = stack.enter_context(ZipFile(stream))
                stream = stack.enter_context(archive.open(_only_member(archive)))
            yield io.BufferedReader(_Limited(stream, limit), BUFFER)
    except (BadZipFile, gzip.BadGzipFile, EOFError, zlib.error, RuntimeError) as error:
        raise LabError("Can't unpack the file: it is cut short, damaged or locked.") from error
    except OSError as error:
        raise LabError(f"Can't read {error.filename or 'the file'}: {error.strerror}.") from error


def _only_member(archive: ZipFile) -> str:
    files = [member.filename for member in archive.infolist() if not member.is_dir()]
    names = [name for name in files if not any(map(is_hidden, PurePath(name).parts))]
    if len(names) != 1:
        raise LabError(f"The archive holds {len(names):,} files. Unpack it, and choose one.")
    return names[0]


class _Limited(io.RawIOBase):
    def __init__(self, stream: Any, limit: int) -> None:
        self._stream, self._limit, self._size = stream, limit, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self._stream.readinto(buffer)
        self._size += size
        if self._size > self._limit:
            raise _too_large(self._limit)
        return size


def _too_large(limit: int) -> LabError:
    return LabError(
        f"The vectors are past the limit of {limit / 1e6:,.0f} MB, counted after unpacking. "
        "Open only the first words, which are usually the commonest: 20,000 go a long way."
    )
