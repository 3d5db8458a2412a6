"""Chunks of text between spaces -> tokens: words, punctuation marks or characters."""

import unicodedata
from collections.abc import Callable, Container, Iterator

from lmcore.text.preparation import Preparation
from lmcore.text.tokens.markers import BOUNDARIES, UNKNOWN
from lmcore.text.tokens.scripts import HAN, UNSPACED, pattern

SPACE = "␣"
"""How a space is written when characters are tokens, so that it can't break a row of a file."""

_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]+"
_NAME = rf"[[\w+-]--[{UNSPACED}]]{{1,64}}+"
_PATH = rf"[[\w/:?#@!$&*+,;=.~%-]--[{UNSPACED}]]|\(\w+\)"
_ADDRESS = (  # of a web page, or for mail. A mark at its end belongs to the sentence.
    rf"(?i:(?:https?|ftp)://|www\.)(?:{_PATH}){{1,1000}}(?<=[\w/=)])"
    rf"|(?=\w){_NAME}(?:\.{_NAME}){{0,4}}@{_NAME}(?:\.{_NAME}){{1,8}}"
)
_WORD = rf"""(?x)
    {UNKNOWN}
  | {_ADDRESS}
  | (?<!')(?i:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:d[ae]|ne|su|a)ll|un)'
        (?=(?i:[aeiouhàâäæéèêëîïìôöòœùûü]|y(?!ou|e\b))|$)       # l' of l'élève
  | (?:[[\p{{Lu}}\p{{Ll}}]]\.){{2,}}(?!\p{{L}})                 # U.S.
  | {_LETTERS}(?:(?:['_·\u200c\u200d-]|(?<=\d)[.,:](?=\d)){_LETTERS})*    # didn't, 3.50
  | (?=[\p{{L}}\p{{N}}\p{{M}}])\X                               # one character of Thai, say
"""
_MARK = r"\.{2,}|-{2,}|(?![\p{C}\s])\X"
_HAN_RUN = f"([{HAN}]+)"
_CHARACTER = rf"{UNKNOWN}|\X"
_NEEDS_NO_SPACE = f"['<>{UNSPACED}]"  # an elision, <unk>, or a script with no spaces
_INVISIBLE = r"[\xad\u200b\u200e\u200f\u2060\ufeff]|\x1b\[[0-9;]*m"  # with terminal colours
_TATWEEL = "\u0640"  # stretches an Arabic word to fill the line
_SPELLINGS = {"’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "‐": "-", "‑": "-"} | {
    ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"
}


def words_of(
    chunks: list[str], preparation: Preparation, known: Container[str] = ()
) -> Iterator[list[str]]:
    """The tokens of each chunk. They are tidied as one string, which is much quicker."""
    tidied = _tidy("\n".join(chunks), preparation).split("\n")
    return map(_splitter(preparation, known), tidied)


def characters_of(words: list[str], preparation: Preparation) -> list[str]:
    """A space, then one chunk's characters as a reader sees them: a letter keeps its marks."""
    characters: list[str] = []
    for word in words:
        # Where a dash has been dropped, the words on either side must not run together.
        if not characters or not (
            preparation.punctuation or pattern(_NEEDS_NO_SPACE).search(characters[-1] + word[0])
        ):
            characters.append(SPACE)
        characters += pattern(_CHARACTER).findall(word)
    return characters


def is_address(word: str) -> bool:
    return not word.isalpha() and bool(pattern(_ADDRESS).fullmatch(word))


def _tidy(text: str, preparation: Preparation) -> str:
    """One spelling for what looks the same."""
    text = pattern(_INVISIBLE).sub("", text).replace(_TATWEEL, "")
    for variant, plain in _SPELLINGS.items():
        text = text.replace(variant, plain)
    text = unicodedata.normalize("NFC", text).replace(UNKNOWN.upper(), UNKNOWN)
    if preparation.lowercase and preparation.language == "tr":
        text = text.replace("İ", "i").replace("I", "ı")
    return text.lower() if preparation.lowercase else text


def _splitter(preparation: Preparation, known: Container[str]) -> Callable[[str], list[str]]:
    source = f"{_WORD}|{_MARK}" if preparation.punctuation else _WORD
    find = pattern(source).findall
    dropped = "" if preparation.punctuation else '.,;:!?"()'
    segment = preparation.segment and preparation.language not in ("ja", "ko")

    def split(chunk: str) -> list[str]:
        if chunk in BOUNDARIES:
            return []
        if chunk.isascii():
            bare = chunk.strip(dropped)
            return [bare] if bare.isalpha() else find(chunk)
        if chunk in known:  # Out of its context, a Chinese word might be split.
            return [chunk]
        runs = pattern(_HAN_RUN).split(chunk) if segment else [chunk]
        return [
            token
            for position, run in enumerate(runs)
            for token in (_chinese_words(run) if position % 2 else find(run))
        ]

    return split


def _chinese_words(run: str) -> list[str]:
    import rjieba

    return rjieba.cut(run)
