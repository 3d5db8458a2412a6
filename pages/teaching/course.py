"""A teacher's own folder, which adds to what the lab comes with, for everyone.

texts/NAME.txt, or a folder texts/NAME/ of several files
vectors/NAME.txt
questions/NAME.txt
lessons.toml
"""

import os
from functools import cache
from pathlib import Path

from lmcore import LabError
from lmcore.paths import HOME
from lmcore.text import CORPORA
from lmcore.text.upload import is_hidden
from pages.teaching.lesson_file import Lesson, read_lessons

PREFIX = "course."  # of a name in a link, so that none can clash with the lab's own


def texts() -> dict[str, Path]:
    return _entries("texts")


def vectors_files() -> dict[str, Path]:
    return _entries("vectors")


def question_files() -> dict[str, Path]:
    return _entries("questions")


def title(name: str) -> str:
    return name.removeprefix(PREFIX).replace("_", " ")


@cache
def own_lessons() -> dict[str, Lesson]:
    folder = _folder()
    if not folder or not (folder / "lessons.toml").exists():
        return {}
    lessons = read_lessons(_inside(folder / "lessons.toml"), [*CORPORA, *texts()])
    return {PREFIX + name: lesson for name, lesson in lessons.items()}


@cache
def lessons() -> dict[str, Lesson]:
    """Every lesson, in the order of the path: the lab's own, and then the course's."""
    return read_lessons(HOME / "pages" / "lessons.toml", CORPORA) | own_lessons()


def check() -> None:
    """Raise the folder's first mistake, if it has one."""
    if not any([texts(), vectors_files(), question_files(), own_lessons()]):
        raise LabError(
            f"The course folder {_folder()} has no texts/, vectors/, questions/ or lessons.toml."
        )


@cache
def _folder() -> Path | None:
    if not (given := os.environ.get("LMCORE_COURSE")):
        return None
    if not Path(given).is_dir():
        raise LabError(f"The course folder {given} does not exist.")
    return Path(given).resolve()


@cache
def _entries(kind: str) -> dict[str, Path]:
    folder, found = _folder(), dict[str, Path]()
    for path in _visible(folder / kind) if folder and (folder / kind).is_dir() else []:
        name = PREFIX + path.name.partition(".")[0]
        if found.setdefault(name, _inside(path)) != path:
            raise LabError(f"{found[name]} and {path} would both be {name}. Rename one of them.")
    return found


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_hidden(path.name))


def _inside(path: Path) -> Path:
    for part in (path, *path.rglob("*")):
        if not part.resolve().is_relative_to(_folder() or ""):
            raise LabError(f"{part} is a link that leaves the course folder. Copy the file in.")
    return path
