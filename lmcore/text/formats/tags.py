"""Text with tags in it that is not a web page: XML, a corpus's SGML, or what scraping left behind.

Such text is seldom well formed, and a parser would drop the words round a stray `<` or `&`. So only
the tags go. A tag has sound attributes, and a name that HTML knows or that the text also closes.
"""

import html
import re

from lmcore.text.decisions import Extract, Omission
from lmcore.text.tokens.markers import MARKERS, START

_NAME = r"[A-Za-z][\w:.-]{0,40}"
_ATTRIBUTES = r"""(?:\s+[\w:.-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*+"""
_TAG = re.compile(rf"<(?P<closes>/?)(?P<name>{_NAME}){_ATTRIBUTES}\s*(?P<alone>/?)>")
_ASIDE = re.compile(r"<\?[^<>]*\?>|<!DOCTYPE[^<>]*>|<!--[^<>]*-->|<!\[CDATA\[(?=[^\]])|\]\]>")
_ENTITY = re.compile(
    r"&(?:amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|hellip|#\d{2,5}|#x[0-9a-fA-F]{2,4});"
)
_OPENING = re.compile(rf"\s*<(?:!DOCTYPE|(?![sS]>|unk>|UNK>){_NAME}{_ATTRIBUTES}\s*>)")
_CLOSED_LINE = re.compile(rf"(?m)</{_NAME}> *$")
_UNMISTAKABLE = re.compile(r"\A\s*<\?xml |<br ?/?>\s*<br ?/?>")

# What takes a tag's place, for the names of HTML and of the Text Encoding Initiative.
_KNOWN = (
    dict.fromkeys(["a", "b", "i", "u", "em", "strong", "span", "font", "img", "code", "hi"], "")
    | dict.fromkeys(["br", "lb"], "\n")
    | dict.fromkeys(["p", "div", "li", "ol", "ul", "blockquote"], "\n\n")
    | {f"h{level}": "\n\n" for level in range(1, 7)}
)
_ONE_WORD = ("w", "c", "pc", "mw", "tok")


def looks_like_tags(text: str) -> bool:
    return bool(_UNMISTAKABLE.search(text) or (_OPENING.match(text) and _CLOSED_LINE.search(text)))


def read_tags(text: str) -> Extract:
    text, tags = without_tags(text)
    return Extract(text, [tags])


def without_tags(text: str) -> tuple[str, Omission]:
    text, removed = _ASIDE.subn("", text) if "<!" in text or "<?" in text else (text, 0)
    replacements = _replacements(text)

    def replacement(tag: re.Match[str]) -> str:
        nonlocal removed
        name = tag["name"].lower()
        if name not in replacements or tag[0].lower() in MARKERS:
            return tag[0]
        removed += 1
        parts_words = name not in _KNOWN and "".join(_neighbours(tag)).isalnum()
        return replacements[name] or " " * parts_words

    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub(replacement, text))
    return text, Omission(removed, "tag", "HTML or XML")


def _replacements(text: str) -> dict[str, str]:
    """A tag that ever stands inside a sentence marks some words. Any other parts paragraphs."""
    closed, inside = set(), set()
    for tag in _TAG.finditer(text):
        before, after = (side.strip(" ") for side in _neighbours(tag, 2))
        if tag["closes"] or tag["alone"]:
            closed.add(tag["name"].lower())
        if after[:1].islower() if tag["closes"] else before[-1:].isalnum():
            inside.add(tag["name"].lower())
    own = {name: "" if name in inside else " " if name in _ONE_WORD else "\n\n" for name in closed}
    return own | _KNOWN | {"s": START}


def _neighbours(tag: re.Match[str], width: int = 1) -> tuple[str, str]:
    start, end = tag.span()
    return tag.string[max(start - width, 0) : start], tag.string[end : end + width]
