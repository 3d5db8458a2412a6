"""Limits that no real text reaches. They keep a file of data from using up the memory."""

from lmcore.errors import LabError

LONGEST_TOKEN = 10_000  # characters
LONGEST_CHUNK = 1_000_000  # bytes between white space, of which Chinese or Thai may have little
MOST_TYPES = 2_000_000
CHARACTERS_PER_TYPE = 25  # A larger text may have a new word this often. Prose: every 100 or more.


def most_types(characters: int) -> int:
    return max(MOST_TYPES, characters // CHARACTERS_PER_TYPE)


def too_many_types(limit: int) -> LabError:
    return LabError(
        f"The text has more than {limit:,} different words, which is the limit. It looks like a "
        "list of numbers or codes. Use a part of it, or the column that holds its prose."
    )


def too_long(start: str, limit: str) -> LabError:
    return LabError(
        f"The text runs on for more than {limit} without a space, starting at {start[:20]!r}. "
        "Take that part out, or break it into lines."
    )
