"""Bytes -> text, in whatever encoding they were saved."""

import chardet

from lmcore.errors import LabError
from lmcore.text.decisions import FileError

# Those in ordinary use. With chardet's whole museum in the running, short files are misjudged.
ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "ascii", "windows-1252", "mac-roman",
    "windows-1250", "windows-1251", "windows-1253", "windows-1254", "windows-1255", "windows-1256",
    "windows-1257", "windows-1258", "iso-8859-2", "iso-8859-5", "iso-8859-7", "koi8-r", "koi8-u",
    "gb18030", "big5hkscs", "cp932", "euc-jp", "iso-2022-jp", "cp949", "cp874",
)  # fmt: skip


class DamagedTextError(FileError):
    """Naming the encoding reads the file all the same, so a page offers that."""


def detect_encoding(content: bytes) -> str:
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)
    if found["encoding"] is None:
        raise LabError(
            f"This is a binary file ({found['mime_type']}), not text. "
            "Unpack it, or save its words as plain text or CSV."
        )
    return found["encoding"]


def decode(content: bytes, encoding: str | None = None) -> str:
    """The text of a file, with every line ending in a plain line feed."""
    encoding = encoding or detect_encoding(content)
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise LabError(f"No encoding is called {encoding}. Try utf-8 or windows-1252.") from None
    except ValueError:
        raise LabError(f"The text is not valid {encoding}. Save it again as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
