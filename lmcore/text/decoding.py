"""Bytes -> text, in whatever encoding they were saved."""

import chardet

from lmcore.errors import LabError


def detect_encoding(content: bytes) -> str:
    # Without the museum of DOS and Mac code pages, a short Windows file is seldom mistaken.
    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(content, encoding_era=era, max_bytes=len(content) + 1)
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
