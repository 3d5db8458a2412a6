"""Everything that a user has set, kept as the text that the address bar shows.

Only what differs from a default is stored. A lesson lies over the user's own choices with a set of
its own, so closing it uncovers theirs exactly as they were.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from lmcore.text import Preparation

LINKED_TEXT = "link"  # the name of a text that the link itself carries
TEXT_KEYS = {"text", "language", "sentences", "column", "encoding"}
SHARED_KEYS = {"sample", "own_test", *Preparation.rules()} - TEXT_KEYS

Values = dict[str, str]


@dataclass
class Layer:
    """A value belongs to one page, to one text, or to the whole lab."""

    shared: Values = field(default_factory=dict)
    by_text: dict[str | None, Values] = field(default_factory=lambda: defaultdict(dict))
    by_page: dict[str, Values] = field(default_factory=lambda: defaultdict(dict))

    def holding(self, key: str, page: str) -> Values:
        if key in TEXT_KEYS:
            return self.by_text[self.shared.get("sample")]
        return self.shared if key in SHARED_KEYS else self.by_page[page]

    def address(self, page: str) -> Values:
        return self.shared | self.by_text[self.shared.get("sample")] | self.by_page[page]

    def follow(self, page: str, address: Mapping[str, str]) -> None:
        """Take on an address. What it doesn't speak of, other pages and other texts, stays."""
        self.shared = {key: text for key, text in address.items() if key in SHARED_KEYS}
        if "text" in address:
            self.shared.setdefault("sample", LINKED_TEXT)
        self.by_page[page], self.by_text[self.shared.get("sample")] = {}, {}
        for key, text in address.items():
            self.holding(key, page)[key] = text


@dataclass(eq=False)
class LessonVisit:
    """One opening of a lesson."""

    name: str
    page: str
    prediction: str | None
    layer: Layer = field(default_factory=Layer)
    showing: str = "question"  # or "answer", or "next"


@dataclass
class Choices:
    page: str = ""
    own: Layer = field(default_factory=Layer)
    lesson: LessonVisit | None = None
    notes: list[str] = field(default_factory=list)  # on what the last address could not give

    @property
    def layer(self) -> Layer:
        return self.lesson.layer if self.lesson else self.own

    @property
    def address(self) -> Values:
        lesson = {"lesson": self.lesson.name} if self.lesson else {}
        return lesson | self.layer.address(self.page)

    @property
    def linked_text(self) -> str | None:
        return self.layer.by_text[LINKED_TEXT].get("text")

    def get(self, key: str) -> str | None:
        return self.layer.holding(key, self.page).get(key)

    def put(self, key: str, text: str | None) -> None:
        """The user sets a value. None restores its default."""
        self.notes = []
        self._store(key, text)

    def put_for(self, page: str, key: str, text: str) -> None:
        """The user sets a value of a page that they are about to open."""
        self.own.holding(key, page)[key] = text

    def name_text(self, name: str) -> None:
        """Give its name to the text that a page opened on, and keep what was said of it."""
        self.layer.shared["sample"] = name
        self.layer.by_text[name] |= self.layer.by_text.pop(None, {})

    def reject(self, key: str, note: str) -> None:
        """Drop a value that can't be used, with a note that lasts until the user's next change."""
        self._store(key, None)
        self.notes.append(note)

    def turn_to(self, page: str) -> None:
        """The user opens a page by the navigation. A lesson ends when its page is left."""
        if page != self.page:
            self.page, self.notes = page, []
        if self.lesson and self.lesson.page != page:
            self.close_lesson()

    def follow(self, page: str, address: Mapping[str, str]) -> None:
        """The user opens a link without a lesson, or goes back to one."""
        self.page, self.lesson, self.notes = page, None, []
        self.own.follow(page, address)

    def open_lesson(
        self, name: str, page: str, address: Mapping[str, str], prediction: str | None = None
    ) -> None:
        self.lesson = LessonVisit(name, page, prediction)
        self.follow_lesson(address)

    def follow_lesson(self, address: Mapping[str, str]) -> None:
        """The user goes back to another address within the open lesson."""
        if self.lesson:
            self.page, self.notes = self.lesson.page, []
            self.lesson.layer.follow(self.page, address)

    def close_lesson(self) -> None:
        self.lesson = None

    def _store(self, key: str, text: str | None) -> None:
        values = self.layer.holding(key, self.page)
        if text is None:
            values.pop(key, None)
        else:
            values[key] = text
