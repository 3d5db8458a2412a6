"""Markup is not prose, and prose is not markup."""

import re

import pytest

from lmcore.text import FORMATS

PROSE = ["the mill is old", "it's a well-known place"]
PAGE = """<!DOCTYPE html><html><head><title>Mills</title><style>p { color: red }</style></head>
<body><nav><a href="/">Home</a></nav><!-- a remark --><p class=lead>The <b>m</b>ill
is&nbsp;old<p>It&#39;s a well-known <ruby>place<rt>spot</ruby><script>let a = 1 < 2</script>"""
XML = """<?xml version="1.0"?><!DOCTYPE tale SYSTEM "tale.dtd"><!-- a remark -->
<tale id="1"><head>The <name type='place'>mill</name> is<pb n="2"/> old</head><body
><![CDATA[It&apos;s a well-known place]]></body></tale>"""
WORD_BY_WORD = """<text><s n="1"><w c5="AT0">The</w><w>mill</w><w>is</w><w>old</w></s>
<s n="2"><w>It's</w><w>a</w><w>well-known</w><w>place</w></s></text>"""
COLUMNS = """-DOCSTART- -X- O

The DT O
mill NN B-LOC
is VBZ O
old JJ O

It PRP O
's VBZ O
a DT O
well-known JJ O
place NN O
"""
MARKDOWN = """---
title: Mills
---
# The *mill* is old

```python
print(1)
```

1. It's a [well-known](https://example.com/mill) ![a picture](mill.png) `place`
"""
SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>The mill</i>

2
00:00:02,000 --> 00:00:03,000
is old.

3
00:00:04,000 --> 00:00:05,000
[WATER RUSHING]
<font color="red">It's a well-known place.</font>
"""
VTT = """WEBVTT - Mills
Kind: captions

NOTE Checked twice

opening
00:01.000 --> 00:02.000 align:start
<v Owl>The mill is old

00:02.000 --> 00:03.000
<c.loud>It&#39;s</c> a well-known
place
"""
ROLLING = """WEBVTT

00:01.000 --> 00:02.000
the<00:01.500><c> mill is old</c>

00:02.000 --> 00:03.000
the mill is old
it's<00:02.500><c> a well-known place</c>
"""
ANDROID = """3/4/21, 9:14\u202fAM - Owl added Fox
3/4/21, 9:15\u202fAM - Owl: the mill is old
it's a well-known place
3/4/21, 9:16\u202fAM - +1 555 0100: <Media omitted>
"""
IPHONE = """[03.04.21, 09:15:01] Owl: The mill is old
\u200e[03.04.21, 09:15:30] Fox: \u200eimage omitted
[03.04.21, 09:16:00] Red Fox: It's a well-known place
"""
IRC = "[09:15] <owl> the mill is old\n[09:16] <fox> it's a well-known place\n"
TAGGED = "The/DT mill/NN is/VBZ old/JJ ./.\nIt/PRP 's/VBZ a/DT well-known/JJ place/NN ./.\n"
WIKITEXT = " \n = The mill is old = \n \n It 's a well @-@ known place . \n"


def conllu(*sentences):
    blocks = (
        "".join(f"{number}\t{form}\tx\tX\t_\t_\t_\t_\t_\t{misc}\n" for number, form, misc in words)
        for words in sentences
    )
    return "# sent_id = 1\n" + "\n".join(blocks)


CONLLU = conllu(
    [(1, "The", "_"), (2, "mill", "_"), ("2.1", "unsaid", "_"), (3, "is", "_"), (4, "old", "_")],
    [
        *[("1-2", "It's", "_"), (1, "It", "_"), (2, "'s", "_"), (3, "a", "_")],
        *[(4, "well", "SpaceAfter=No"), (5, "-", "SpaceAfter=No"), (6, "known", "_")],
        (7, "place", "_"),
    ],
)


@pytest.mark.parametrize(
    ("kind", "name", "text"),
    [
        ("html", "a.txt", PAGE),
        (
            "html",
            "A.HTM",
            "<div>" * 5000 + "The mill is old</body></html><p>It's a well-known place",
        ),
        ("xml", "a.txt", XML),
        ("xml", "a.xml", WORD_BY_WORD),
        ("xml", "a.txt", "The mill is old<br /><br />It's a <i>well-known</i> place"),
        ("xml", "a.txt", '<doc id="7">\nThe mill is old\n</doc>\n<p>It\'s a well-known place'),
        ("xml", "a.txt", "<s id=1> the mill is old </s>\n<s id=2> it's a well-known place </s>"),
        ("markdown", "a.md", MARKDOWN),
        ("markdown", "a.md", "<s> the mill is old </s>\n<s> it's a well-known place </s>"),
        ("subtitles", "a.txt", SRT),
        ("subtitles", "a.txt", VTT),
        ("subtitles", "a.vtt", ROLLING),
        ("chat", "a.txt", ANDROID),
        ("chat", "a.txt", IPHONE),
        ("chat", "a.log", IRC),
        ("tagged", "a.txt", TAGGED),
        ("tagged", "a.txt", "\t" + TAGGED.lower()),
        ("tagged", "a.txt", TAGGED.replace("/", "_")),
        ("tagged", "eng.train", COLUMNS),
        ("tagged", "a.txt", re.sub(r" \S+ ", "\t", COLUMNS)),
        ("conllu", "a.txt", CONLLU),
        ("wikitext", "wiki.train.tokens", WIKITEXT),
    ],
    ids=lambda value: value[:12],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_prose_is_read(account, kind, name, text, line_end):
    reading, _ = account(text.replace("\n", line_end), name)
    assert list(map(" ".join, reading.corpus.sentences())) == PROSE
    assert reading.notes[0] == f"{name}: read as {FORMATS[kind]}."


@pytest.mark.parametrize(
    ("name", "text", "left_out"),
    [
        ("a.html", PAGE, {"word": 1 + 3 + 1 + 1 + 4}),  # title, style, menu, guide, script
        ("a.md", MARKDOWN, {"word": 2 + 1}),
        ("a.srt", SRT, {"cue time": 3, "word": 2}),
        ("a.vtt", ROLLING, {"cue time": 2, "word": 1, "line": 1}),
        ("a.txt", ANDROID, {"message heading": 3, "word": 3 + 2}),
        ("a.txt", TAGGED, {"tag": 11}),
        ("a.txt", COLUMNS, {"tag": 3 + 2 * 9}),
        ("a.xml", XML, {"tag": 3 + 2 + 9}),
    ],
    ids=lambda value: str(value)[:8],
)
def test_what_is_left_out_is_counted(account, name, text, left_out):
    assert account(text, name)[1] == left_out


@pytest.mark.parametrize(
    "text",
    [
        "Bring tea and/or coffee, if a < b and b > c.",
        "and/or he/she his/her in/out\non/off yes/no",
        "1/2 3/4 10/12/2020\nAC/DC TCP/IP I/O",
        "snake_case my_name is_in at_noon",
        "<html> is the first tag of a page.",
        "<html> opens a page, and </html> ends it.",
        "A line ends at <br />, and bold text at </b>",
        "<s> the mill is old </s>\n<s> the <unk> fell </s>",
        "Come in\nsit at\n\nlook in\nstay in\nlook at\n",
        "__label__ opens each line of such a file.\nThen comes the text.\nThat is all.",
        "WEBVTT is a format for subtitles.",
        "# One\nThe **old** mill.",
        "1\nIt was 10:15 --> we ran.",
        "03/04/2021, 09:15 - We left at dawn\n04/04/2021, 10:00 - It rained",
        "[09:15] We left: it was light.",
        "\tA paragraph is indented.\n\tSo is the next.",
        "x = y = z\nWrite @-@ for a hyphen.",
    ],
)
def test_prose_is_never_taken_for_markup(account, text):
    reading, _ = account(text)
    assert (reading.files[0].format, reading.notes) == ("text", [])


def test_the_format_can_be_overruled_either_way(account):
    assert "nn" in account(TAGGED, format="text")[0].corpus.vocabulary.ids
    assert account("<p>A <em>cat</em>", format="html")[0].corpus.sentence(0) == ["a", "cat"]


def test_only_the_tags_leave_xml_that_is_not_well_formed(read):
    text = "<doc>R & D found a < b, or a <b and c> d, for <unk> <name></doc>"
    assert read(text, "a.xml") == ["r d found a b or a b and c d for <unk> name"]


def test_tags_neither_join_words_nor_cut_a_sentence(read):
    text = "<doc><who>Ada</who> came<note>late</note>to <hi>T</hi>om<who>my</who>'s mill.</doc>"
    assert read(text, "a.xml") == ["ada came late to tom my's mill"]


def test_fasttext_lines_keep_their_labels(account):
    reading, _ = account("__label__old The mill is old\n__label__new __label__red It fell\n")
    assert list(map(" ".join, reading.corpus.sentences())) == ["the mill is old", "it fell"]
    assert reading.documents.labels == ["old", "new red"]


@pytest.mark.parametrize(
    "kind", ["html", "xml", "markdown", "subtitles", "chat", "tagged", "wikitext", "fasttext"]
)
def test_a_wrong_format_loses_no_prose(account, kind):
    assert account("The mill is old.\n\nIt fell.", format=kind)[0].corpus.token_count == 6


def test_pretokenised_text_keeps_its_tokens(read):
    assert read(TAGGED, pretokenized=True) == TAGGED.splitlines()
    assert read(WIKITEXT, pretokenized=True)[1] == "It 's a well @-@ known place ."
    assert read(CONLLU, "a.conllu", pretokenized=True)[1] == "It 's a well - known place"


def test_a_treebanks_sentence_is_not_split_again(read):
    assert read(conllu([(1, "Stop!", "_"), (2, "Wait.", "_")])) == ["stop wait"]


@pytest.mark.parametrize("name", ["a.epub", "a.zip"])
def test_an_epub_is_read_in_the_order_of_its_spine(read, zipped, name):
    book = {
        "META-INF/container.xml": '<c xmlns="urn:c"><rootfile full-path="book/a.opf"/></c>',
        "book/a.opf": '<package xmlns="urn:p"><item id="a" href="a%20b.xhtml"/>'
        '<item id="z" href="text/z.xhtml"/><itemref idref="z"/><itemref idref="a"/></package>',
        "book/a b.xhtml": "<html><body>It’s a well-known place</body></html>",
        "book/text/z.xhtml": '<?xml version="1.0" encoding="utf-8"?>\n'
        '<html><head><title/><script src="a.js"/></head><body>The mill is old</body></html>',
    }
    assert read(zipped(book), name) == PROSE
