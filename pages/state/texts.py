"""The one owner of which text a tab works on: a sample, a course's, a link's or the user's own."""

from dataclasses import dataclass, field

from lmcore.text import Preparation
from pages.state.choices import LINKED_TEXT, Choices
from pages.state.own_files import Files, Slot

OWN = "own"  # a link's name for the user's files, which it can't carry


@dataclass(frozen=True)
class TextRequest:
    """All that it takes to read a text again."""

    name: str
    preparation: Preparation
    files: Files | None = None  # unless the text is known by its name
    test_files: Files | None = None


@dataclass
class Texts:
    """The name of the text in use is one of the `choices`, so Back and lessons apply to it."""

    choices: Choices
    training: Slot = field(default_factory=Slot)
    test: Slot = field(default_factory=Slot)
    shown: TextRequest | None = None  # the last request that could be read
    last_opening: str | None = None  # the sample that the last lab opened on, if none is chosen

    @property
    def test_in_use(self) -> Files | None:
        return self.test.kept if self.choices.get("own_test") else None

    def pick(self, name: str) -> None:
        """Turn to another text. A lesson's question would not be true of it."""
        self.training.withdraw()
        self.choices.close_lesson()
        self.choices.put("sample", name)

    def accept_training(self) -> None:
        """The offered files could be read. New ones don't inherit what was said of the last."""
        offered = self.training.offered
        self.training.accept()
        if offered and offered.is_new:
            self.pick(OWN)
            self.choices.own.by_text.pop(OWN, None)

    def accept_test(self) -> None:
        self.test.accept()
        self.choices.close_lesson()
        self.choices.put("own_test", "true")

    def remove_test(self) -> None:
        self.test = Slot()
        self.choices.put("own_test", None)

    def put_in_link(self, text: str) -> None:
        self.pick(LINKED_TEXT)
        self.choices.put("text", text)

    def note_what_did_not_travel(self) -> None:
        """A link may name files that only its maker's tab had."""
        if self.choices.get("sample") == OWN and not self.training.kept:
            self.choices.reject(
                "sample",
                "This link was made with someone's own text, which doesn't travel in links or "
                "outlast a reload. These numbers are a sample's: upload that text to get theirs.",
            )
        if self.choices.get("own_test") and not self.test.kept:
            self.choices.reject(
                "own_test",
                "This link was made with a separate test text, which doesn't travel in links or "
                "outlast a reload. These numbers differ: add it on the Corpus page.",
            )
