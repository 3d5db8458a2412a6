"""Reading a file of lessons, and finding its mistakes before a class does."""

import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import MISSING, dataclass, fields
from pathlib import Path
from typing import Any

from lmcore import LabError
from pages.teaching.labs import LABS


@dataclass(frozen=True)
class Lesson:
    title: str
    page: str
    link: dict[str, str]  # the state to open, as in a URL
    question: str
    options: list[str]
    answer: str
    look: str
    explanation: str
    evidence: str = ""  # the key of the container that `look` points to


def read_lessons(path: Path, texts: Collection[str]) -> dict[str, Lesson]:
    """`texts` are the names that a lesson's `sample` may take."""
    try:
        source = path.read_text(encoding="utf-8-sig")
        tables = tomllib.loads(source)
    except (OSError, ValueError) as error:
        raise LabError(f"{path}: {error}.") from error
    for name, table in tables.items():
        for key, mistake in _mistakes(table, texts):
            raise LabError(f"{path}, line {_line_of(source, name, key)}, [{name}]: {mistake}")
    return {
        name: Lesson(**table | {"link": _as_text(table["link"])}) for name, table in tables.items()
    }


def _mistakes(table: Any, texts: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each with the key where it is. A check may assume that those before it found nothing."""
    if not isinstance(table, dict):
        yield "", "this stands outside any lesson. Begin each lesson with a line like [name]."
    known = {field.name: field for field in fields(Lesson)}
    for key, value in table.items():
        kind, wanted = {"link": (dict, "a { table }"), "options": (list, "a [list]")}.get(
            key, (str, "text in quotes")
        )
        if key not in known:
            yield key, f"a lesson has no {key}. It has {', '.join(known)}."
        if not isinstance(value, kind):
            yield key, f"{key} must be {wanted}."
    for key, field in known.items():
        if key not in table and field.default is MISSING:
            yield "", f"{key} is missing."
    options = table["options"]
    if not all(isinstance(option, str) for option in options) or len(set(options)) < len(options):
        yield "options", "the options must be different texts, each in quotes."
    if table["answer"] not in options:
        yield "answer", "the answer must be one of the options, spelt the same."
    if table["page"] not in LABS:
        yield "page", f"page must be one of {', '.join(LABS)}."
    link = _as_text(table["link"])
    if "text" not in link and link.get("sample") not in texts:
        yield "link", f"the link needs a text, or a sample that is one of {', '.join(texts)}."
    for key, rule in LABS[table["page"]].rules().items():
        try:
            if key in link:
                rule.parse(link[key])
        except LabError as problem:
            yield "link", f"the link's {key} is wrong. {problem}"


def _as_text(link: dict[str, Any]) -> dict[str, str]:
    return {
        key: str(value).lower() if isinstance(value, bool) else str(value)
        for key, value in link.items()
    }


def _line_of(source: str, lesson: str, key: str) -> int:
    start = re.search(rf"(?m)^[ \t]*\[?[ \t\"']*{re.escape(lesson)}[ \t\"']*[\]=.]", source)
    place = start.start() if start else 0
    if key and (found := re.compile(rf"(?m)^[ \t]*{re.escape(key)}\b").search(source, place)):
        place = found.start()
    return source.count("\n", 0, place) + 1
