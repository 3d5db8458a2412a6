"""JSON Lines, or JSON in any of pandas' orientations, as a table.

A nested field is named like `post.body`.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from lmcore.errors import LabError
from lmcore.text.decisions import Omission
from lmcore.text.formats.tables.cells import TEXT_NAMES, names_text, words_per_cell
from lmcore.text.formats.tables.columns import Table
from lmcore.text.limits import check_cells

_OPENING = re.compile(r'\s*(?:(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*\[\s*(?:-?\d+|"[^"\n]*")\s*,)')
_GAP = re.compile(r"[\s\ufeff]*")


class _Number(str):
    """A number as it was written, in case it is a text or a label."""


def looks_like_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_json(text: str) -> Table:
    try:
        values = list(_values(text))
        records, beside = _records(values[0]) if len(values) == 1 else (_rows(values), [])
        around = [cell for value in beside for _, cell in _cells(value, "")]
        return Table(_columns(records), [Omission.of_words(around, "fields outside the records")])
    except json.JSONDecodeError as error:
        raise LabError(
            f"Line {error.lineno} is not valid JSON ({error.msg}). Mend or remove that line."
        ) from None
    except RecursionError:
        raise LabError("The JSON is nested too deeply. Save one flat record a line.") from None


def _values(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(parse_float=_Number, parse_int=_Number, strict=False)
    end = 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        value, end = decoder.raw_decode(text, gap.end())
        yield value


def _records(value: Any) -> tuple[list[Any], list[Any]]:
    """The records in a file's one value, and whatever lies beside them."""
    if isinstance(value, list):
        return ([value] if _is_sentence(value) else _rows(value)), []
    if not isinstance(value, dict) or not value:
        return [value], []
    names, inner = list(value), list(value.values())
    if isinstance(value.get("columns"), list) and _all(list, value.get("data")):  # split
        return [
            dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]
        ], []
    if "schema" in value and isinstance(value.get("data"), list):  # table
        return value["data"], []
    if _all(dict, inner) and _holds_columns(value):
        rows = dict.fromkeys(row for column in inner for row in column)
        check_cells(len(rows), len(names))
        return [{name: value[name].get(row) for name in names} for row in rows], []
    if _all(list, inner) and len(set(map(len, inner))) == 1 and not _is_tokenised(value):
        return [dict(zip(names, row, strict=True)) for row in zip(*inner, strict=True)], []
    if _are_row_names(names) or (len(inner) > 1 and _all(dict, inner)) or _is_series(value):
        return inner, []
    if len(inner) > 1 and all(_all(str, texts) and not _is_sentence(texts) for texts in inner):
        return [{"label": name, "text": text} for name in names for text in value[name]], []
    return _unwrapped(value)


def _unwrapped(value: dict[str, Any]) -> tuple[list[Any], list[Any]]:
    """The records in {"name": ..., "messages": [...]}; or else this is itself the only record."""
    largest = max(value.values(), key=lambda one: sum(len(cell) for _, cell in _cells(one, "")))
    is_record = any(isinstance(value.get(name), str) for name in TEXT_NAMES)
    if is_record or not isinstance(largest, list | dict) or _is_sentence(largest):
        return [value], []
    records, beside = _records(largest)
    return records, beside + [one for one in value.values() if one is not largest]


def _rows(values: list[Any]) -> list[Any]:
    """Lists of one length are rows of cells, unless they are all lists of tokens."""
    if (
        _all(list, values)
        and len(set(map(len, values))) == 1
        and not all(map(_is_sentence, values))
    ):
        return [{str(place): cell for place, cell in enumerate(row, 1)} for row in values]
    return values


def _holds_columns(value: dict[str, dict[str, Any]]) -> bool:
    """Whether it is {column: {row: cell}}, rather than {row: {column: cell}}."""
    outer, inner = list(value), list(next(iter(value.values())))
    if _are_row_names(outer) and _are_row_names(inner):  # Neither has names. Text runs down one.
        return len(inner) > len(outer)
    if _are_row_names(inner) or _are_row_names(outer):
        return _are_row_names(inner)
    if names_text(outer) != names_text(inner):
        return names_text(outer)
    cells = (cell for column in value.values() for cell in column.values())
    return len(inner) > len(outer) and not any(isinstance(cell, list | dict) for cell in cells)


def _are_row_names(names: list[str]) -> bool:
    return all(name[:1].isdigit() for name in names)


def _is_series(value: dict[str, Any]) -> bool:
    """{name: text} for many names, rather than one record."""
    texts = list(value.values())
    is_flat = len(texts) > 3 and _all(str, texts)
    return is_flat and not names_text(list(value)) and words_per_cell(texts) >= 2


def _is_tokenised(record: dict[str, Any]) -> bool:
    return "tokens" in record and _is_sentence(record["tokens"])


def _is_sentence(value: Any) -> bool:
    """A list of tokens."""
    return _all(str, value) and all(type(item) is str and " " not in item for item in value)


def _all(kind: type, values: Any) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(v, kind) for v in values)


def _columns(records: list[Any]) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {}
    for place, record in enumerate(records):
        fields = defaultdict(list)
        for name, cell in _cells(record, ""):
            fields[name or "text"].append(cell)
        for name, cells in fields.items():
            if name not in columns:
                check_cells(len(records), len(columns) + 1)
                columns[name] = [""] * len(records)
            columns[name][place] = "\n\n".join(cells)
    return columns


def _cells(value: Any, name: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, bool):
        yield name, json.dumps(value)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(inner, f"{name}.{key}" if name else key)
    elif _is_sentence(value):
        yield name, " ".join(value)
    elif isinstance(value, list) and {type(item) for item in value} == {str, dict}:
        # Telegram cuts a message into pieces wherever its style changes.
        pieces = (item.get("text", "") if isinstance(item, dict) else item for item in value)
        yield name, "".join(map(str, pieces))
    elif isinstance(value, list):
        for item in value:
            yield from _cells(item, name)
