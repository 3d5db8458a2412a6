"""Nothing that a user set changes unless they change it, whatever they do in between."""

from hypothesis import settings
from hypothesis import strategies as some
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from lmcore.text import Upload
from pages.state.choices import Choices
from pages.state.own_files import Files
from pages.state.texts import OWN, Texts

PAGES = some.sampled_from(["smoothing", "word2vec", "corpus"])
VALUES = some.sampled_from(["a", "b", None])
LESSON = {"sample": "toy", "order": "4", "language": "de"}


def two_files():
    return Files((Upload("a.csv", b"a"), Upload("b.csv", b"b")))


class AUser(RuleBasedStateMachine):
    """`wants` is what they would say that they had set, as one flat dictionary."""

    def __init__(self):
        super().__init__()
        self.choices = Choices()
        self.texts = Texts(self.choices)
        self.choices.follow("smoothing", {})
        self.page, self.wants, self.lesson = "smoothing", {}, None
        self.encodings, self.has_test, self.history = None, False, []

    @property
    def now(self):
        return self.wants if self.lesson is None else self.lesson

    def place(self, key):
        scope = {"order": self.page, "language": self.now.get(("sample", None))}.get(key)
        return key, scope

    @rule(key=some.sampled_from(["order", "lowercase", "language"]), value=VALUES)
    def set_a_control(self, key, value):
        self.choices.put(key, value)
        self.now[self.place(key)] = value

    @rule(page=PAGES)
    def open_a_page(self, page):
        self.choices.turn_to(page)
        self.lesson = self.lesson if page == self.page else None
        self.page = page

    @rule(name=some.sampled_from(["toy", "tales", OWN]))
    def pick_a_text(self, name):
        if name != OWN or self.encodings:
            self.texts.pick(name)
            self.lesson = None
            self.wants["sample", None] = name

    @rule(is_readable=some.booleans())
    def upload(self, is_readable):
        self.texts.training.offer(two_files())
        if not is_readable:
            self.texts.training.withdraw()
            return
        self.texts.accept_training()
        self.lesson, self.encodings = None, [None, None]
        self.wants |= {("sample", None): OWN, ("language", OWN): None}

    @precondition(lambda self: self.encodings)
    @rule(number=some.integers(0, 1), encoding=VALUES, is_readable=some.booleans())
    def overrule(self, number, encoding, is_readable):
        self.texts.training.overrule(number, encoding=encoding)
        if is_readable:
            self.texts.accept_training()
            self.encodings[number] = encoding
        else:
            self.texts.training.withdraw()

    @rule()
    def add_a_test_text(self):
        self.texts.test.offer(two_files())
        self.texts.accept_test()
        self.lesson, self.has_test = None, True
        self.wants["own_test", None] = "true"

    @rule(page=PAGES)
    def take_a_lesson(self, page):
        self.choices.open_lesson("any", page, LESSON)
        self.page = page
        self.lesson = {("sample", None): "toy", ("order", page): "4", ("language", "toy"): "de"}

    @rule()
    def close_the_lesson(self):
        self.choices.close_lesson()
        self.lesson = None

    @precondition(lambda self: self.lesson is None)
    @rule()
    def leave_an_address_in_the_history(self):
        self.history.append((self.page, self.choices.address, dict(self.wants)))

    @precondition(lambda self: self.history)
    @rule()
    def go_back(self):
        self.page, address, then = self.history.pop()
        self.choices.follow(self.page, address)
        self.lesson = None
        for key in ("sample", "own_test", "lowercase", "order", "language"):
            self.wants[self.place(key)] = then.get(self.place(key))

    @invariant()
    def every_value_is_as_they_left_it(self):
        self.texts.note_what_did_not_travel()
        assert not self.choices.notes
        for key in ("sample", "own_test", "lowercase", "order", "language"):
            assert self.choices.get(key) == self.now.get(self.place(key)), key

    @invariant()
    def every_file_is_as_they_left_it(self):
        kept, test = self.texts.training.kept, self.texts.test.kept
        assert (kept and [file.options.encoding for file in kept.uploads]) == self.encodings
        assert bool(test) == self.has_test
        assert not test or not any(file.options.changes() for file in test.uploads)

    @invariant()
    def the_address_gives_another_tab_the_same_values(self):
        other = Choices()
        other.follow(self.page, self.choices.address)
        assert other.address == self.choices.address


AUser.TestCase.settings = settings(max_examples=100, stateful_step_count=30)
TestAUser = AUser.TestCase
