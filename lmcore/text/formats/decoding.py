"""Bytes -> text, in whatever encoding they were saved."""

import re
from typing import NamedTuple

import chardet

from lmcore.errors import LabError
from lmcore.text.decisions import FileError, NoTextError

# Those in ordinary use. With chardet's whole museum in the running, short files are misjudged.
ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "ascii", "windows-1252", "mac-roman",
    "windows-1250", "windows-1251", "windows-1253", "windows-1254", "windows-1255", "windows-1256",
    "windows-1257", "windows-1258", "iso-8859-2", "iso-8859-5", "iso-8859-7", "koi8-r", "koi8-u",
    "gb18030", "big5hkscs", "cp932", "euc-jp", "iso-2022-jp", "cp949", "cp874",
)  # fmt: skip

# Other encodings pass for UTF-8 by chance, but never for this many accented letters in a row.
_SOUND_STRETCH = re.compile(r"(?:[^\0-\x7f\ufffd][\0-\x7f]*+){20}")
_HOPELESS = 0.04  # chardet's confidence, once a bad byte has ruled the right encoding out


class DamagedTextError(FileError):
    """Naming the encoding reads the file all the same, so a page offers that."""


class Decoded(NamedTuple):
    text: str  # with every line ending in a plain line feed
    encoding: str
    replaced: int  # how many invalid bytes became U+FFFD


def decode(content: bytes, encoding: str | None = None) -> str:
    return decoded(content, encoding).text


def decoded(content: bytes, encoding: str | None = None) -> Decoded:
    """Invalid bytes are refused, unless the encoding is named."""
    chosen, replaced = encoding or _detected(content), 0
    try:
        text = content.decode(chosen)
    except UnicodeDecodeError as error:
        if not encoding:
            raise _damaged(error, chosen) from None
        text = content.decode(chosen, "replace")
        replaced = len(text) - len(content.decode(chosen, "ignore"))
    except (LookupError, ValueError):
        raise LabError(f"No encoding is called {chosen}. Try utf-8 or windows-1252.") from None
    return Decoded(_with_line_feeds(text.removeprefix("\ufeff")), chosen, replaced)


def _detected(content: bytes) -> str:
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)
    encoding = found["encoding"]
    if encoding is None:
        raise NoTextError(
            f"This is a binary file ({found['mime_type']}), not text. "
            "Save its words as plain text or CSV."
        )
    if encoding.startswith(("utf", "ascii")):
        return encoding
    if _is_damaged_utf8(content):
        return "utf-8"
    accented = len(content) - len(content.decode("ascii", "ignore"))
    if found["confidence"] < _HOPELESS and accented > max(len(content) / 4, 50):
        raise DamagedTextError(
            "The file fits no usual encoding, so it is probably damaged. Name its encoding "
            "(such as --encoding gb18030) to read it with any invalid bytes replaced."
        )
    return encoding


def _is_damaged_utf8(content: bytes) -> bool:
    """chardet rules UTF-8 out for one bad byte, and what it then chooses garbles all the rest."""
    text = content.decode("utf-8", "replace")
    invalid = text.count("\ufffd")
    valid = len(text) - len(text.encode("ascii", "ignore")) - invalid
    return valid >= invalid > 0 or (valid >= 20 and bool(_SOUND_STRETCH.search(text)))


def _damaged(error: UnicodeDecodeError, encoding: str) -> DamagedTextError:
    before = _with_line_feeds(error.object[: error.start].decode(encoding, "replace"))
    line, name = before.count("\n") + 1, encoding.removesuffix("-sig")
    return DamagedTextError(
        f"The file is damaged: line {line:,} has a byte that is not valid {name}. Mend that line, "
        f"or name the encoding (--encoding {name}) to read it with such bytes replaced."
    )


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
