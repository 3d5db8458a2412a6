"""JSON Lines, or a JSON list, as a table. A nested field is named like `post.body`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator

from lmcore.errors import LabError
from lmcore.text.formats.tables import Table

_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_GAP = re.compile(r"[\s\ufeff]*")


def looks_like_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_json_lines(text: str) -> Table:
    columns = defaultdict(list)
    try:
        for record in _records(text):
            for name, cell in _cells(record, ""):
                columns[name or "text"].append(cell)
    except json.JSONDecodeError as error:
        raise LabError(
            f"Line {error.lineno} is not valid JSON ({error.msg}). Mend or remove that line."
        ) from None
    except RecursionError:
        raise LabError("The JSON is nested too deeply. Save one flat record a line.") from None
    return Table(dict(columns))


def _records(text: str) -> Iterator[object]:
    # Numbers stay as they were written, in case one is a text.
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)
    end = 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        record, end = decoder.raw_decode(text, gap.end())
        yield record


def _cells(value: object, name: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(inner, f"{name}.{key}" if name else key)
    elif isinstance(value, list):
        if value and all(isinstance(item, str) and " " not in item for item in value):
            value = [" ".join(value)]  # A list of tokens is one sentence.
        for item in value:
            yield from _cells(item, name)
