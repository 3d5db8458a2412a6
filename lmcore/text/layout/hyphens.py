"""A hyphen at a line's end: part of the word, as in well-known, or only a break, as in win-ter."""

import re
from collections.abc import Callable
from functools import cache

from lmcore.text.tokens.language import detect_language, dictionary_code

LINE_END = "\xad"
"""Follows such a hyphen once its lines are joined. It is the soft hyphen, which tokens drop."""

_BREAK = re.compile(f"[-‐]{LINE_END}")
_WORD = re.compile(r"[^\W\d_]+")
_LAST_WORD = re.compile(r"[^\W\d_]*\Z")
_PAIR = re.compile(r"\b(?=([^\W\d_]+-[^\W\d_]+))")
_CONJUNCTION = re.compile(r"(?:and|or|und|oder|of|en|och|og) ")  # pre- and post-war
_CLEAR_HABIT = 3  # cases


def settle_hyphens(text: str, language: str | None) -> str:
    """The rest of the text decides: how it writes this word, or else whether it breaks words."""
    if LINE_END not in text or len(parts := _BREAK.split(text)) == 1:
        return text
    heads = [_LAST_WORD.findall(part[-50:])[0] for part in parts[:-1]]
    tails = [word[0] if (word := _WORD.match(part)) else "" for part in parts[1:]]
    chunks = " ".join(set(text.split())).lower().replace("‐", "-").split()
    unbroken = " ".join(chunk for chunk in chunks if LINE_END not in chunk)
    words = set(_WORD.findall(unbroken))
    pairs = set(_PAIR.findall(" ".join(chunk for chunk in chunks if "-" in chunk)))

    breaks = list(zip(heads, tails, strict=True))
    whole = [f"{head}{tail}".lower() in words for head, tail in breaks]
    hyphenated = [f"{head}-{tail}".lower() in pairs for head, tail in breaks]
    broken = sum(
        bool(a and b and w > h) for (a, b), w, h in zip(breaks, whole, hyphenated, strict=True)
    )
    never_breaks = sum(hyphenated) >= _CLEAR_HABIT and broken <= len(breaks) / 10
    in_dictionary = _dictionary(text, language)

    def is_break(place: int) -> bool:
        head, tail = breaks[place]
        if not (head and tail) or hyphenated[place]:
            return False
        if whole[place] or never_breaks or (tail[0].isupper() and not head.isupper()):
            return whole[place]
        both_words = all(half.lower() in words or in_dictionary(half) for half in (head, tail))
        if both_words and in_dictionary(f"{head}-{tail}"):
            return False
        return in_dictionary(head + tail) or not both_words

    joints = [
        "" if is_break(place) else "- " if _CONJUNCTION.match(part) else "-"
        for place, part in enumerate(parts[1:])
    ]
    return "".join(map(str.__add__, parts, [*joints, ""]))


def _dictionary(text: str, language: str | None) -> Callable[[str], bool]:
    """It is slow to load, so that waits until the text leaves a word in doubt."""
    code = cache(lambda: dictionary_code(language or detect_language(text)))

    def has(word: str) -> bool:
        import simplemma

        return (known := code()) is not None and simplemma.is_known(word, known)

    return has
