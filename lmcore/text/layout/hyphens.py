"""A hyphen at a line's end: part of the word, as in well-known, or only a break, as in win-ter."""

import re
from functools import cached_property

from lmcore.text.tokens.language import detect_language, dictionary_code
from lmcore.text.tokens.stream import Stream

LINE_END = "\xad"
"""Follows such a hyphen once its lines are joined. It is the soft hyphen, which tokens drop."""

Halves = tuple[str, str]

_BREAK = re.compile(f"[-‐]{LINE_END}")
_WORD = re.compile(r"[^\W\d_]+")
_PAIR = re.compile(r"\b(?=([^\W\d_]+)-([^\W\d_]+))")
_CONJUNCTION = re.compile(r"(?:and|or|und|oder|och|og) ")  # pre- and post-war
_CLEAR_HABIT = 3  # cases


def settle_hyphens(text: str, language: str | None) -> str:
    if LINE_END not in text or len(parts := _BREAK.split(text)) == 1:
        return text
    heads = [_first_word(part[:-50:-1])[::-1] for part in parts[:-1]]
    cases = list(zip(heads, map(_first_word, parts[1:]), strict=True))
    breaks = _breaks(cases, _Spellings(text, language))
    joints = [
        "" if halves in breaks else "- " if _CONJUNCTION.match(part) else "-"
        for halves, part in zip(cases, parts[1:], strict=True)
    ]
    return "".join(map(str.__add__, parts, [*joints, ""]))


def _breaks(cases: list[Halves], spellings: "_Spellings") -> set[Halves]:
    """The halves that are one word. The rest of the text decides first, and a dictionary last."""
    compounds = [halves for halves in cases if spellings.text_hyphenates(*halves)]
    undecided = set(filter(all, cases)).difference(compounds)
    breaks = {halves for halves in undecided if spellings.text_has("".join(halves))}
    if len(compounds) >= _CLEAR_HABIT and len(breaks) <= len(set(cases)) / 10:
        return breaks  # This text was wrapped only at hyphens that were already there.

    fragments = set()  # They make no known word, and are not two words either.
    for head, tail in undecided - breaks:
        are_words = spellings.is_word(head) and spellings.is_word(tail)
        is_name = tail[0].isupper() and not head.isupper()
        if is_name or (are_words and spellings.is_word(f"{head}-{tail}")):
            continue
        if spellings.is_word(head + tail):
            breaks.add((head, tail))
        elif not are_words:
            fragments.add((head, tail))
    return breaks | fragments if breaks else set()  # only in a text that is seen to break words


class _Spellings:
    """How the text writes its words where no line's end gets in the way."""

    def __init__(self, text: str, language: str | None) -> None:
        distinct = Stream.from_text(text).types.to_pylist()
        chunks = [chunk.lower() for chunk in distinct if LINE_END not in chunk]
        hyphenated = " ".join(chunk for chunk in chunks if "-" in chunk or "‐" in chunk)
        self._words = set(_WORD.findall(" ".join(chunks)))
        self._pairs = set(_PAIR.findall(hyphenated.replace("‐", "-")))
        self._text, self._language = text, language

    def text_has(self, word: str) -> bool:
        return word.lower() in self._words

    def text_hyphenates(self, head: str, tail: str) -> bool:
        return (head.lower(), tail.lower()) in self._pairs

    def is_word(self, word: str) -> bool:
        import simplemma  # slow to load, and seldom needed

        code = self._dictionary
        return self.text_has(word) or (code is not None and simplemma.is_known(word, code))

    @cached_property
    def _dictionary(self) -> str | None:
        return dictionary_code(self._language or detect_language(self._text))


def _first_word(text: str) -> str:
    return word[0] if (word := _WORD.match(text)) else ""
