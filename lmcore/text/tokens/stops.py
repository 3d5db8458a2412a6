"""How a chunk of text ends and begins, which together say whether a sentence ends between two."""

import tomllib
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

from lmcore.text.tokens.scripts import CLOSERS, STOPS, pattern

_OPENERS = "\"'‘“«„([_*¿¡—–"
# (?r) searches from the end. The last letter of km/h or 1990-е is not a word of its own.
_LAST_WORD = r"(?r)(?:\w[-/]\p{L}|[\p{L}\p{M}\p{N}.'’]*)$"
_FIRST_WORD = r"\p{L}++(?![.-])"
_INITIALS = r"(?:\p{L}\p{Ll}?\.)+\p{L}"
_ORDINAL = r"\d{1,3}|\d\d?\.\d\d?|[IVX]+"
_ONE_LETTER_WORDS = {"I", "я"}
_SHORT_WORD = 4  # letters


class Start(IntEnum):
    """How much a chunk looks like the start of a sentence."""

    MARK = 0  # a comma, or one more stop
    LOWER_CASE = 1
    LOWER_CASE_STARTER = 2  # the
    NEUTRAL = 3  # a number, or a script with no capitals
    CAPITAL = 4
    STARTER = 5  # The, which is no name


class End(IntEnum):
    """The weakest Start before which a chunk ends a sentence."""

    ALWAYS = Start.LOWER_CASE
    USUALLY = Start.LOWER_CASE_STARTER  # a short word, which may be an abbreviation with no entry
    UNLESS_LOWER_CASE = Start.NEUTRAL  # "Who?" said the miller
    BEFORE_CAPITAL = Start.CAPITAL  # etc. and so on
    BEFORE_STARTER = Start.STARTER  # the U.S. Navy
    NEVER = Start.STARTER + 1


@dataclass(frozen=True)
class StopRules:
    """One language's part of abbreviations.toml, which explains the fields."""

    language: str | None
    titles: frozenset[str]
    inner: frozenset[str]
    final: frozenset[str]
    starters: frozenset[str]
    ordinals: bool

    def start(self, chunk: str) -> Start:
        word = chunk.lstrip(_OPENERS)
        if word[:1].islower():
            return Start.LOWER_CASE_STARTER if word in self.starters else Start.LOWER_CASE
        if not word[:1].isupper():
            return Start.NEUTRAL if chunk.strip(STOPS + ",;") else Start.MARK
        if not word.isalpha() and word[:-1].lower() not in self.titles:
            first = pattern(_FIRST_WORD).match(word)
            word = first[0] if first else ""
        return Start.STARTER if word.rstrip(".").lower() in self.starters else Start.CAPITAL

    def end(self, chunk: str) -> End:
        bare = chunk.rstrip(CLOSERS)
        if not bare or bare[-1] not in STOPS:
            return End.NEVER
        if bare[-1] in "!?…" or bare.endswith(".."):
            return End.UNLESS_LOWER_CASE
        if bare[-1] != ".":
            return End.ALWAYS
        word = bare[:-1]
        if not word.isalnum():
            word = pattern(_LAST_WORD).findall(word)[0].lstrip("'’.")
        end = self._full_stop_after(word)
        if bare == chunk:
            return end
        return End.UNLESS_LOWER_CASE if end <= End.UNLESS_LOWER_CASE else End.BEFORE_CAPITAL

    def _full_stop_after(self, word: str) -> End:
        lower = word.lower()
        is_letter = len(word) == 1 and lower != word.upper() and word not in _ONE_LETTER_WORDS
        if is_letter and word.isupper():
            return End.BEFORE_STARTER
        if lower in self.titles:
            return End.NEVER
        if word in self.final or lower in self.final:
            return End.BEFORE_CAPITAL
        if self.ordinals and pattern(_ORDINAL).fullmatch(word):
            return End.BEFORE_STARTER
        if word in self.inner or lower in self.inner or _is_initials(word):
            return End.BEFORE_STARTER if self.starters else End.BEFORE_CAPITAL
        if is_letter:  # In English, p. 12; in German, z. B. and v. Chr.
            is_plain = self.language == "en" or not self.starters
            return End.BEFORE_CAPITAL if is_plain else End.BEFORE_STARTER
        if self.language != "en" and 0 < len(word) <= _SHORT_WORD:
            return End.USUALLY
        return End.ALWAYS


def _is_initials(word: str) -> bool:
    return "." in word and bool(pattern(_INITIALS).fullmatch(word))


@cache
def stop_rules(language: str | None) -> StopRules:
    tables = tomllib.loads(Path(__file__).with_name("abbreviations.toml").read_text("utf-8"))
    own = tables.get(language or "", {})
    lists = {
        name: frozenset(f"{tables['any'].get(name, '')} {own.get(name, '')}".split())
        for name in ("titles", "inner", "final", "starters")
    }
    return StopRules(language, ordinals=own.get("ordinals", False), **lists)
