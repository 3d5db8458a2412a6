"""HTML, and the formats that become it: Markdown and EPUB."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from urllib.parse import unquote

from lmcore.errors import LabError
from lmcore.progress import Progress, tracked
from lmcore.text.decisions import Extract, Omission
from lmcore.text.formats.archives import damage_reported, opened_zip
from lmcore.text.formats.decoding import decode
from lmcore.text.tokens.markers import MARKERS

_BLOCKS = {
    "address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div", "dl",
    "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6",
    "header", "hr", "legend", "li", "main", "nav", "ol", "p", "pre", "section", "summary", "table",
    "td", "th", "tr", "ul",
}  # fmt: skip
_UNSEEN = "the page's title, styles, scripts and hidden parts"
_MENUS = "menus, buttons and footers"
_NOT_PROSE = (
    dict.fromkeys(["title", "style", "script", "noscript", "template", "svg", "iframe"], _UNSEEN)
    | dict.fromkeys(["nav", "footer", "button", "select", "navigation", "contentinfo"], _MENUS)
    | dict.fromkeys(["rt", "rp"], "pronunciation guides")
    | {"math": "formulas"}
)
_HIDDEN = re.compile(r"display: *none")
_SPACES = re.compile(r"[ \t\n\r]+")
_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:)(?:.*\n){1,100}?(?:---|\.\.\.)\n")


class _Prose:
    """Receives a page's tags and text from lxml, and keeps what a reader would read."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.left_out: dict[str, list[str]] = defaultdict(list)  # by reason
        # For each open element: why it is left out, if it is, and whether it keeps its line breaks.
        self._open: list[tuple[str | None, bool]] = [(None, False)]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        reason, in_pre = self._open[-1]
        if "hidden" in attributes or _HIDDEN.search(attributes.get("style", "")):
            reason = reason or _UNSEEN
        if tag == "code" and in_pre:
            reason = reason or "blocks of code"
        reason = reason or _NOT_PROSE.get(tag) or _NOT_PROSE.get(attributes.get("role", ""))
        self._open.append((reason, in_pre or tag == "pre"))
        if reason:
            self.left_out[reason].append(" ")
        if tag in _BLOCKS or tag == "br":
            self.pieces.append("\n" if tag == "br" else "\n\n")

    def end(self, tag: str) -> None:
        self._open.pop()
        if tag in _BLOCKS:
            self.pieces.append("\n\n")

    def data(self, text: str) -> None:
        reason, in_pre = self._open[-1]
        if reason:
            self.left_out[reason].append(text)
        else:
            self.pieces.append(text if in_pre else _SPACES.sub(" ", text))

    def close(self) -> None:
        self.pieces.append("\n\n")


def read_html(pages: Iterable[str]) -> Extract:
    from lxml import etree

    prose = _Prose()
    for page in filter(str.strip, pages):
        parser = etree.HTMLParser(target=prose, encoding="utf-8", huge_tree=True)
        etree.fromstring(page.encode(errors="replace"), parser)
    text = re.sub(r"\n(?: *\n)+", "\n\n", "".join(prose.pieces))
    left_out = [Omission.of_words(["".join(texts)], why) for why, texts in prose.left_out.items()]
    return Extract(text, left_out)


def read_markdown(text: str) -> Extract:
    from markdown_it import MarkdownIt

    front_matter = _FRONT_MATTER.findall(text)
    text = _FRONT_MATTER.sub("", text)
    for marker in MARKERS:  # They would be taken for tags.
        text = text.replace(marker, marker.replace("<", "&lt;"))
    # Line breaks are kept, since they may be all that ends a sentence.
    markdown = MarkdownIt("js-default", {"html": True, "breaks": True})
    page = read_html([markdown.render(text)])
    return Extract(page.text, [Omission.of_words(front_matter, "front matter"), *page.left_out])


def read_epub(content: bytes, limit: int, progress: Progress) -> Extract:
    """The chapters in reading order."""
    from lxml import etree

    with damage_reported("EPUB"):
        book, parser = opened_zip(content, limit), etree.XMLParser(resolve_entities=False)
        if "META-INF/rights.xml" in book.namelist():
            raise LabError("The EPUB is locked against copying. Use a copy that isn't.")
        container = etree.fromstring(book.read("META-INF/container.xml"), parser)
        path = container.find(".//{*}rootfile").get("full-path")
        package = etree.fromstring(book.read(path), parser)
        files = {item.get("id"): unquote(item.get("href")) for item in package.iter("{*}item")}
        spine = dict.fromkeys(files[item.get("idref")] for item in package.iter("{*}itemref"))
        paths = [posixpath.normpath(posixpath.join(path, "..", file)) for file in spine]
        reading = tracked(paths, len(paths), "Reading the EPUB", progress)
        return read_html(decode(book.read(chapter)) for chapter in reading)
