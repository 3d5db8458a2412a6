"""Whatever goes in is in the corpus, or in the account of what was left out."""

import csv
import io
import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmcore.text import Upload, decode, read_uploads

HEADER = (
    "The Project Gutenberg EBook of Tea\n\nFree for anyone.\n\nTitle: Tea\n\n"
    "*** START OF THIS PROJECT GUTENBERG EBOOK TEA ***\n"
)
LICENCE = (
    "End of the Project Gutenberg EBook of Tea, by\nAnon\n\n"
    "*** END OF THIS PROJECT GUTENBERG EBOOK TEA ***\n\nMany terms follow.\n\nSo do more.\n\n"
    "Subscribe to hear about\nnew eBooks.\n"
)
OLD_HEADER = (
    "The Project Gutenberg Etext of Tea\n\nKeep this.\n\nThe Project Gutenberg Etext of Tea\n\n"
    "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*\n"
)
OLD_LICENCE = (
    "*** END OF THE PROJECT GUTENBERG EBOOK TEA ***\n\nMany terms follow.\n\n"
    "*END THE SMALL PRINT! FOR PUBLIC DOMAIN EBOOKS*END*\n"
)
WRAPPINGS = [
    ("", ""),
    (HEADER, LICENCE),
    ("\ufeff" + HEADER, OLD_LICENCE),
    (HEADER, "*** END OF THE PROJECT GUTENBERG EBOOK TEA ***\n"),
    (HEADER, ""),
    (OLD_HEADER, "End of The Project Gutenberg Etext of Tea\nby Anon\n"),
]

words = st.lists(
    st.sampled_from(["cat", "dog", "mill", "sat", "ran", "old"]), min_size=3, max_size=8
)
sentences = words.map(lambda some: " ".join(some).capitalize() + ".")


def read_with_account(name, text):
    reading, left_out = read_uploads([Upload.from_text(name, text)]), Counter()
    for omission in reading.files[0].left_out:
        left_out[omission.unit] += omission.count
    return reading, left_out


def tokens_of(text):
    return text.lower().replace(".", "").replace('"', "").replace(",", "").split()


@given(st.lists(st.tuples(st.sampled_from(WRAPPINGS), sentences), min_size=1, max_size=5))
def test_joined_books_lose_only_headers_and_licences(books):
    text = "\n".join(f"{header}\n{book}\n\n{licence}" for (header, licence), book in books)
    reading, left_out = read_with_account("a.txt", text)
    assert list(reading.corpus.sentences()) == [tokens_of(book) for _, book in books]
    written = sum(any(map(str.isalnum, word)) for word in text.split())
    assert reading.corpus.token_count + left_out["word"] == written


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows([("label", "text"), *rows])
    return text.getvalue()


def as_raw_tsv(rows):
    return "\n".join("\t".join(row).replace("\n", " ") for row in [("label", "text"), *rows])


def as_json_lines(rows):
    records = ({"label": label, "text": text} if text else {"label": label} for label, text in rows)
    return "\n".join(map(json.dumps, records))


cells = st.one_of(
    st.tuples(st.sampled_from(["{}", '"{}', '{}"', '"{}"', "{}\n{}", "{}, {}"]), sentences).map(
        lambda pair: pair[0].replace("{}", pair[1])
    ),
    st.sampled_from(["", "...", "End of the Project Gutenberg"]),
)


@pytest.mark.parametrize(
    ("name", "saved", "headers"),
    [("a.csv", as_csv, 1), ("a.tsv", as_raw_tsv, 1), ("a.jsonl", as_json_lines, 0)],
)
@given(st.lists(st.tuples(st.sampled_from(["pos", "neg"]), cells), min_size=1), sentences)
def test_every_row_is_a_labelled_document_or_is_counted(name, saved, headers, rows, last):
    rows = [*rows, ("pos", last)]
    reading, left_out = read_with_account(name, saved(rows))
    documents, found = reading.documents, {}
    for document, tokens in zip(documents.of_sentence, reading.corpus.sentences(), strict=True):
        found.setdefault((documents.row[document], documents.labels[document]), []).extend(tokens)
    wanted = {(row, label): tokens_of(text) for row, (label, text) in enumerate(rows, 1)}
    assert found == {key: tokens for key, tokens in wanted.items() if tokens}
    assert len(documents) + left_out["row"] == len(rows) + headers


def test_real_books_joined_in_either_order(data):
    folder = data / "books" / "fairy_tales"
    olive, orange = (
        Upload.from_path(next(folder.glob(f"lang_{name}*"))) for name in ("olive", "orange")
    )
    apart = read_uploads([olive, orange]).corpus.token_count
    texts = [decode(olive.content), "A line of my own.\n\n", decode(orange.content)]
    for joined in ("".join(texts), "".join(reversed(texts))):
        assert read_with_account("a.txt", joined)[0].corpus.token_count == apart + 5
