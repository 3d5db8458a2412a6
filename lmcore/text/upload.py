"""A file in memory, with what its user has overruled about reading it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any, BinaryIO

from lmcore.errors import LabError
from lmcore.settings import Settings, setting
from lmcore.text.limits import SCRIPT_LIMIT, check_size
from lmcore.text.preparation import SENTENCE_MODES

FORMATS = {
    "text": "Plain text",
    "table": "Table",
    "json": "JSON",
    "fasttext": "fastText",
    "excel": "Excel",
    "word": "Word",
    "pdf": "PDF",
    "html": "HTML",
    "xml": "XML, or text with tags",
    "markdown": "Markdown",
    "epub": "EPUB",
    "subtitles": "Subtitles",
    "chat": "Chat export",
    "tagged": "Tagged words",
    "conllu": "CoNLL-U",
    "wikitext": "WikiText",
}


@dataclass(frozen=True)
class FileOptions(Settings):
    """What to do with one file, where the lab's guess is wrong. None means "decide from it"."""

    format: str | None = setting(str, None, "Format", "What kind of file it is.", choices=FORMATS)
    encoding: str | None = setting(
        str, None, "Encoding", "How the file stores its letters, such as utf-8 or windows-1252."
    )
    column: str | None = setting(str, None, "Text column", "The column that holds the text.")
    label_column: str | None = setting(
        str, None, "Label column", "The column that holds each row's class, for classifying."
    )
    header_row: int | None = setting(
        int, None, "Header row", "The line that names the columns, or 0 for none.", (0, 1000)
    )
    sentences: str | None = setting(
        str, None, "Sentences", "What ends a sentence.", choices=SENTENCE_MODES
    )

    @classmethod
    def from_argument(cls, argument: str) -> tuple[str, "FileOptions"]:
        """The path and the options in `reviews.csv::column=text::header-row=2`."""
        path, *parts = [argument] if Path(argument).exists() else _OPTION.split(argument)
        options: dict[str, Any] = {}
        for written, value in zip(parts[::2], parts[1::2], strict=True):
            if (name := written.replace("-", "_")) not in cls.rules():
                known = ", ".join(cls.rules()).replace("_", "-")
                raise LabError(f"A file has no option called {written}. Choose from {known}.")
            is_number = cls.rules()[name].kind is int and value.isdecimal()
            options[name] = int(value) if is_number else value
        return path, cls(**options)


_OPTION = re.compile(r"::([a-z_-]+)=")
AUTOMATIC = FileOptions()


@dataclass(frozen=True, repr=False)
class Upload:
    name: str
    content: bytes
    options: FileOptions = AUTOMATIC
    in_folder: bool = False  # If so, it wasn't chosen by name, and may turn out not to be text.

    @classmethod
    def from_path(cls, path: str | Path, **options: Any) -> "Upload":
        """A file on disk. The options are those of `FileOptions`."""
        path = Path(path)
        try:
            if path.is_file():
                check_size(path.stat().st_size, SCRIPT_LIMIT)
                return cls(path.name, path.read_bytes(), FileOptions(**options))
            with path.open("rb") as file:
                return cls.from_stream(path.name, file, **options)
        except OSError as error:
            raise LabError(f"Can't read {path}: {error.strerror}.") from error

    @classmethod
    def from_stream(cls, name: str, stream: BinaryIO, **options: Any) -> "Upload":
        """A pipe has no size to ask for, so reading stops just past the limit."""
        return cls(name, read_within(stream, SCRIPT_LIMIT), FileOptions(**options))

    @classmethod
    def from_text(cls, name: str, text: str, **options: Any) -> "Upload":
        return cls(name, text.encode("utf-8-sig", errors="replace"), FileOptions(**options))

    def overruled(self, **options: Any) -> "Upload":
        return replace(self, options=replace(self.options, **options))

    def as_python(self) -> str:
        """An argument for `read_corpus` that reads a file of this name in this way."""
        options = "".join(f", {name}={value!r}" for name, value in self.options.changes().items())
        return f"Upload.from_path({self.name!r}{options})" if options else repr(self.name)

    def as_argument(self) -> str:
        """The same for the command line. It is not yet quoted for a shell."""
        path = f"./{self.name}" if self.name.startswith(("-", "sample:")) else self.name
        options = self.options.changes().items()
        return path + "".join(f"::{name.replace('_', '-')}={value}" for name, value in options)

    def __repr__(self) -> str:
        return f"<Upload: {self.as_argument()}, {len(self.content):,} bytes>"


def read_within(stream: Any, limit: int, already: int = 0) -> bytes:
    """All that a stream holds, unless that and `already` bytes would pass the limit."""
    blocks = []
    while block := stream.read(1 << 24):
        already += len(block)
        check_size(already, limit)
        blocks.append(block)
    return b"".join(blocks)


def uploads_at(path: str | Path, **options: Any) -> list[Upload]:
    """A file, or all the files under a folder in order of name."""
    if not Path(path).is_dir():
        return [Upload.from_path(path, **options)]
    files = files_under(Path(path))
    if not files:
        raise LabError(f"The folder {path} has no files in it.")
    check_size(sum(file.stat().st_size for file in files), SCRIPT_LIMIT)
    return [
        replace(Upload.from_path(file, **options), name=file.as_posix(), in_folder=True)
        for file in files
    ]


def files_under(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise LabError(f"Can't read {error.filename}: {error.strerror}.") from error

    files = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not is_hidden(name)]
        files += [Path(parent, name) for name in names if not is_hidden(name)]
    return sorted(filter(Path.is_file, files))


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that the system keeps for itself."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "desktop.ini")


def with_distinct_names(uploads: Sequence[Upload]) -> list[Upload]:
    """A second file called a.txt becomes "a (2).txt", so that code can tell them apart."""
    named: dict[str, Upload] = {}
    for upload in uploads:
        name, copy = upload.name, 1
        suffix = "".join(PurePath(name).suffixes)
        while name.casefold() in named:
            copy += 1
            name = f"{upload.name.removesuffix(suffix)} ({copy}){suffix}"
        named[name.casefold()] = replace(upload, name=name)
    return list(named.values())
