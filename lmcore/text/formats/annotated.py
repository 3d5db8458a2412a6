"""The forms in which course corpora come: tagged words, CoNLL-U, WikiText and fastText."""

import io
import re
from typing import Any

from lmcore.errors import LabError
from lmcore.text.decisions import Extract, Omission
from lmcore.text.formats.tables.columns import Table

_TAG = r"[^\s/_]{1,20}"
_TAGGED = {mark: re.compile(rf"(?<=\S){mark}({_TAG})(?!\S)") for mark in "/_"}
# The commonest tags of Brown, the Penn Treebank, Universal Dependencies and People's Daily.
_USUAL_TAG = re.compile(
    r"(?i)(?:nn|np|vb|jj|rb|pp|prp)[a-z$*+-]{0,6}|at|dt|in|cc|[.,]"
    r"|noun|verb|det|adj|adv|adp|pron|propn|punct|n[rstz]?|[vuw]"
)
_SPAN_TAG = re.compile(r"O|[BI](?:-[\w.-]+)?")  # outside, beginning or inside a name or a phrase
_BRACKETS = re.compile(r"-[LR][RSC]B-")
_CLITIC = re.compile(r"(?i)[^\S\n](?=(?:n't|'(?:s|d|m|re|ve|ll))(?!\S))")
_INNER_STOP = re.compile(r" [.!?。] +\w")
_CONLLU = re.compile(r"(?:#.*\n|\s)*+1(?:-\d+)?(?:\t[^\t\n]+){9}(?:\n|\Z)")
_WIKI_JOINT = re.compile(r"\s@([-,.])@[^\S\n]")
_WIKI_HEADING = re.compile(r"(?m)^ ?(?:= ){1,6}(.{1,300}?)(?: =){1,6} ?$")
_WIKI_OPENING = re.compile(r"(?:\s*\n)? = [^=\n]+ = \n")
_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)")


def looks_tagged(text: str) -> bool:
    return _tag_mark(text) is not None or _has_tag_columns(text)


def _has_tag_columns(text: str) -> bool:
    """A word and its tags on each line, and a blank line after each sentence."""
    start = text[:5000].strip()
    rows = [cells for line in start.split("\n")[:-1] if (cells := line.split())]
    if "\n\n" not in start or len(rows) < 4 or len(set(map(len, rows))) > 1:
        return False
    _, *columns = zip(*rows, strict=True)
    return any(map(_are_tags, columns))


def _are_tags(cells: tuple[str, ...]) -> bool:
    usual = sum(cell.isupper() and bool(_USUAL_TAG.fullmatch(cell)) for cell in cells)
    return usual >= 0.4 * len(cells) or all(map(_SPAN_TAG.fullmatch, cells))


def _tag_mark(text: str) -> str | None:
    """`and/or` is not enough: nearly every word needs a tag, and many a well-known one."""
    start = text[:5000]
    words = [word for word in start.split() if word.strip("[]=")]
    for mark, tagged in _TAGGED.items():
        tags = tagged.findall(start)
        usual = sum(bool(_USUAL_TAG.fullmatch(tag)) for tag in tags)
        if len(tags) >= max(0.9 * len(words), 3) and usual >= 0.4 * len(tags):
            return mark
    return None


def read_tagged(text: str, pretokenized: bool) -> Extract:
    if _has_tag_columns(text):
        text, tags = _first_column(text)
    else:
        text, tags = _TAGGED[_tag_mark(text) or "/"].subn("", text)
    if not pretokenized:
        text = _CLITIC.sub("", _BRACKETS.sub("", text))
    has_paragraphs = len(_INNER_STOP.findall(text)) > text.count("\n") / 5
    mode = "lines" if has_paragraphs else "single"
    return Extract(text, [Omission(tags, "tag", "parts of speech")], mode)


def _first_column(text: str) -> tuple[str, int]:
    """The words, a sentence a line, and how many tags stood beside them."""
    pieces, tags = [], 0
    for line in io.StringIO(text):
        cells = line.split()
        is_word = bool(cells) and cells[0] != "-DOCSTART-"
        pieces.append(f"{cells[0]} " if is_word else "\n")
        tags += len(cells) - is_word
    return "".join(pieces), tags


def looks_like_conllu(text: str) -> bool:
    return bool(_CONLLU.match(text))


def read_conllu(text: str, pretokenized: bool) -> Extract:
    """Each sentence as it was written; or, when pretokenised, as the treebank cuts it."""
    import conllu

    lines, words = [], 0
    try:
        for sentence in conllu.parse_incr(io.StringIO(text)):
            forms = [token["form"] for token in sentence if isinstance(token["id"], int)]
            words += len(forms)
            lines.append(" ".join(forms) if pretokenized else _as_written(sentence))
    except (conllu.exceptions.ParseException, KeyError, ValueError):
        raise LabError(
            f"Sentence {len(lines) + 1:,} is not valid CoNLL-U. Mend it, or choose another format."
        ) from None
    left_out = [Omission(words, "annotation", "each word's lemma, tags and syntax")]
    return Extract("\n".join(lines), left_out, "single")


def _as_written(sentence: Any) -> str:
    pieces, covered = [], 0
    for token in sentence:
        number = token["id"]
        if isinstance(number, tuple) and number[1] == "-":  # 3-4 is du, before de and le.
            covered = number[2]
        elif not isinstance(number, int) or number <= covered:
            continue
        is_joined = (token.get("misc") or {}).get("SpaceAfter") == "No"
        pieces += [token["form"], "" if is_joined else " "]
    return "".join(pieces)


def looks_like_wikitext(text: str) -> bool:
    return bool(_WIKI_OPENING.match(text) or (" . " in text and _WIKI_JOINT.search(text)))


def read_wikitext(text: str, pretokenized: bool) -> Extract:
    if not pretokenized:  # Published perplexities count the @-@ and the = as tokens.
        text = _CLITIC.sub("", _WIKI_JOINT.sub(r"\1", _WIKI_HEADING.sub(r"\1", text)))
    return Extract(text, sentences="lines")


def looks_like_fasttext(text: str) -> bool:
    lines = [line for line in text[:5000].split("\n") if line.strip()]
    return bool(lines) and all(line.startswith("__label__") for line in lines[:-1] or lines)


def read_fasttext(text: str) -> Table:
    lines = [line for line in text.split("\n") if line.strip()]
    labels = [" ".join(_FASTTEXT_LABEL.findall(line)) for line in lines]
    return Table({"label": labels, "text": [_FASTTEXT_LABEL.sub("", line) for line in lines]})
