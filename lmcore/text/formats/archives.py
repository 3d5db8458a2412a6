"""Compressed files and archives -> the files inside them, within the limit."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from lmcore.errors import LabError
from lmcore.text.formats.recognition import ZIP_SIGNATURE, binary_format
from lmcore.text.limits import MAX_FILES, check_count, check_size
from lmcore.text.upload import Upload, is_hidden, read_within

_COMPRESSIONS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_COMPRESSED_SUFFIX = re.compile(r"(?i)\.(?:gz|bz2|xz)$")
_DEEPEST = 4  # archives inside archives


def unpack(upload: Upload, limit: int, already: int = 0) -> list[Upload]:
    """The files inside, which share the upload's overrulings; or else the upload itself."""
    files, waiting = [], [(upload, 0)]
    already += len(upload.content)
    while waiting:
        file, depth = waiting.pop()
        with damage_reported("archive"):
            inside = _inside(file, limit, already - len(file.content))
        if inside is None:
            files.append(file)
        else:
            already += sum(len(inner.content) for inner in inside) - len(file.content)
            check_count(depth + 1, _DEEPEST, "archives inside one another")
            waiting += [(inner, depth + 1) for inner in reversed(inside)]
        check_size(already, limit)
        check_count(len(files) + len(waiting), MAX_FILES, "files")
    return files


def _inside(file: Upload, limit: int, already: int) -> list[Upload] | None:
    content = file.content
    for signature, decompressed in _COMPRESSIONS.items():
        if re.match(signature, content):
            content = read_within(decompressed(io.BytesIO(content)), limit, already)
            return [replace(file, name=_COMPRESSED_SUFFIX.sub("", file.name), content=content)]
    if content[257:262] == b"ustar" and b"\0" in content[:257]:
        members = _tar_members(content)
    elif content.startswith(ZIP_SIGNATURE) and not binary_format(file.name, content):
        archive = opened_zip(content, limit, already)
        members = {
            one.filename: archive.read(one) for one in archive.infolist() if not one.is_dir()
        }
    else:
        return None
    return [
        Upload(f"{file.name}/{name}", members[name], file.options, in_folder=True)
        for name in sorted(members)
        if not any(map(is_hidden, PurePosixPath(name).parts))
    ]


def _tar_members(content: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        files = [one for one in archive if one.isfile() and not one.issparse()]
        return {one.name: content[one.offset_data : one.offset_data + one.size] for one in files}


def opened_zip(content: bytes, limit: int, already: int = 0) -> zipfile.ZipFile:
    """An archive whose files are whole, and fit the limit once unpacked."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = archive.infolist()
    check_count(len(members), MAX_FILES, "files")
    check_size(already + sum(member.file_size for member in members), limit)
    # Only the two usual methods unpack a little at a time, so that a false size does no harm.
    usual = all(member.compress_type <= zipfile.ZIP_DEFLATED for member in members)
    if not usual:
        raise LabError("The archive is compressed in an unusual way. Unpack it first.")
    if archive.testzip():
        raise zipfile.BadZipFile
    return archive


@contextmanager
def damage_reported(kind: str) -> Iterator[None]:
    try:
        yield
    except (LabError, MemoryError):
        raise
    except Exception as error:  # Given a broken file, the parsers raise almost anything.
        raise LabError(
            f"The {kind} is damaged or locked. Open it and save a new copy, or plain text."
        ) from error
