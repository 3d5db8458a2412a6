import csv
import io
import json

import pandas as pd
import pytest

from lmcore import LabError
from lmcore.text import WhichColumnError

TOKENS = ["the café was warm", "she said no and left", "na", "null"]
CSV = """id,label,review
1,pos,The café was warm
2,neg,"She said ""no"", and left."
3,pos,NA
4,neg,null
"""
JSON_LINES = """{"id": 1, "label": "pos", "review": "The caf\\u00e9 was warm"}
{"id": 2, "label": "neg", "review": "She said \\"no\\", and left."}

{"id": 3, "review": "NA"}
{"id": 4, "review": null}
{"review": "null"}
"""


def delimited_by(delimiter):
    return CSV.replace(",", delimiter).replace(f"{delimiter} and", ", and")


@pytest.mark.parametrize("name", ["reviews.csv", "REVIEWS.CSV", "reviews", "reviews.txt"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_any_delimiter_under_any_name(read, name, delimiter):
    assert read(delimited_by(delimiter), name) == TOKENS


@pytest.mark.parametrize(
    "saved",
    [
        CSV.replace(", and", ",\nand").replace("\n", "\r\n"),
        CSV.replace("3,", "\n,,\n9,pos,\n3,"),
        "Reviews of the café\n\n" + CSV,
        "Reviews of the café,,\n,,\n" + CSV,
        "Details,,Text of each\n" + CSV,
        "sep=;\n" + delimited_by(";"),
        CSV.removeprefix("id"),
        CSV.replace("neg", "text"),
        CSV.replace("3,", "id,label,review\n3,"),
        CSV.partition("\n")[2],
        CSV.replace("\n", ",\n"),
        CSV.replace('"She said ""no"", and left."', "She said no, and left."),
        CSV.replace("was warm", "was<br />warm&nbsp;"),
        'text\nThe café was warm\n"She said no, and left."\nNA\nnull\n',
        "text\nThe café was warm\nShe said no, and left.\nNA\nnull\n",
        "The café was warm\nShe said no, and left.\nNA\nnull\n",
        'id\ttext\n1\tThe café was warm\n2\t"She said no," and left.\n3\tNA\n4\tnull\n',
        CSV.encode("utf-16"),
    ],
)
def test_tables_as_people_save_them(read, saved):
    assert read(saved, "reviews.csv") == TOKENS


@pytest.mark.parametrize("name", ["reviews.jsonl", "reviews"])
def test_json_lines(read, name):
    assert read(JSON_LINES, name) == TOKENS


def test_json_lists_nested_fields_and_half_an_emoji(read):
    assert read('[{"post": {"body": "A cat \\ud83d sat"}}]', "a.json") == ["a cat sat"]
    assert read('{"tokens": ["A", "cat"]}\n{"tokens": ["Go"]}', "a.jsonl") == ["a cat", "go"]


@pytest.mark.parametrize("text", ["Well, I never\nOh, you did\n", "the\tcat\tsat\nthe\tdog\tran\n"])
def test_prose_is_not_taken_for_a_table(read, text):
    assert read(text) == text.lower().replace(",", "").replace("\t", " ").splitlines()


def test_an_unclear_column_is_asked_for(read):
    table = "id,english,french\n1,the cat sat,le chat dort\n"
    with pytest.raises(WhichColumnError, match=r"english \('the cat sat'\), french \('le chat"):
        read(table, "a.csv")
    assert read(table, "a.csv", column="French") == ["le chat dort"]
    with pytest.raises(WhichColumnError, match=r"No column is called german.*english.*french"):
        read(table, "a.csv", column="german")


def test_naming_a_column_shows_that_a_file_is_a_table(read):
    assert read("Row number\tMy reply\n1\tYes\n", "a.txt", column="My reply") == ["yes"]


def test_a_column_called_text_settles_it(read):
    assert read("title,text\na long title,the cat sat\n", "a.csv") == ["the cat sat"]
    assert read("text,remark\nYes,it was said twice\n", "a.csv") == ["yes"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'id,text\n1,"the cat sat\n2,the dog ran\n', "line 2 is not closed"),
        ("a.csv", "text,id\nthe cat sat,1\nwell, it ran,2\nso it did,3\n", "more cells"),
        ("a.csv", "x,y\n1,2\n3,4\n", "No column"),
        ("a.jsonl", '{"text": "a cat"}\n{"text": oops}\n', "Line 2 is not valid JSON"),
    ],
)
def test_a_broken_table_is_refused_with_the_cause(read, name, content, cause):
    with pytest.raises(LabError, match=cause):
        read(content, name)


ROWS = ["The ferry left at noon.", "We waited in the rain.", "It never came."]
SENTENCES = ["the ferry left at noon", "we waited in the rain", "it never came"]
FRAME = pd.DataFrame({"id": [7, 8, 9], "label": ["calm", "sad", "sad"], "review": ROWS})


@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table", "values"])
@pytest.mark.parametrize("index", [[0, 1, 2], [30, 10, 20]])
@pytest.mark.parametrize("name", ["a.json", "a.txt"])
def test_json_as_pandas_writes_it(account, orient, index, name):
    reading, _ = account(FRAME.set_axis(index).to_json(orient=orient), name)
    assert list(map(" ".join, reading.corpus.sentences())) == SENTENCES
    assert reading.documents.labels == ["calm", "sad", "sad"]


@pytest.mark.parametrize(
    "value",
    [
        ROWS,
        FRAME.to_dict("list"),
        FRAME.review.to_dict(),
        {"calm": ROWS[:1], "sad": ROWS[1:]},
        {"id": 1, "about": {"by": "Owl"}, "review": " ".join(ROWS)},
        FRAME.set_axis(["a", "b", "c"]).rename(columns={"review": "text"}).to_dict(),
        FRAME.set_axis(["a", "b", "c"]).to_dict("index"),
        {"version": 1, "data": {"rows": FRAME.to_dict("records")}},
        [sentence.split() for sentence in SENTENCES],
        {"messages": [{"text": [r[:2], {"type": "bold", "text": r[2:]}]} for r in ROWS]},
    ],
)
def test_json_in_other_usual_shapes(read, value):
    assert read(json.dumps(value), "a.json") == SENTENCES


def test_records_that_lack_the_field_are_counted(account):
    assert account(JSON_LINES, "a.jsonl")[1] == {"row": 1, "column": 1}


@pytest.mark.parametrize("delimiter", "\t,")
@pytest.mark.parametrize("layout", ["good{0}{1}", "{1}{0}good"])
def test_stray_quotation_marks_swallow_no_rows(read, delimiter, layout):
    texts = ['"Well done she said', "The soup was cold", 'A screen of 12"', "Never again"]
    table = "\n".join(layout.format(delimiter, text) for text in texts)
    assert read(table, "a.csv") == [text.lower().strip('"') for text in texts]


def test_a_cell_of_any_length_needs_no_change_to_the_csv_module(read):
    assert len(read('id,text\n1,"' + "The cat, it sat. " * 20_000 + '"\n', "a.csv")) == 20_000
    assert csv.field_size_limit() == 131_072


@pytest.mark.parametrize(
    "layout", ["{label}\t{review}", "{review}  \t{id}", "{id}\t{label}\t{review}"]
)
@pytest.mark.parametrize("title", ["", "Some reviews\n"])
def test_label_and_tab_files(read, layout, title):
    assert (
        read(title + "\n".join(layout.format(**row) for row in FRAME.to_dict("records")))
        == SENTENCES
    )


@pytest.mark.parametrize("gap", ["", " "])
def test_a_header_of_long_names(account, gap):
    rows = [("Name", "Email address", "Your favourite sentence")]
    rows += [(name, f"{name}@example.com", row) for name, row in zip("abc", ROWS, strict=True)]
    reading, _ = account("\n".join(map(f",{gap}".join, rows)), "a.csv")
    assert (reading.files[0].column, len(reading.documents)) == ("Your favourite sentence", 3)


def test_a_label_that_could_name_a_column_makes_no_header(read):
    assert read("\n".join(f"content\t{row}" for row in ROWS)) == SENTENCES


def test_a_comma_in_the_first_row_makes_no_column(read):
    assert read("1,Well, it left\n2,We waited there\n3,It never came", "a.csv")[0] == "well it left"


@pytest.mark.parametrize(
    ("header_row", "first"), [(None, "red fox"), (0, "blue jay"), (3, "grey owl")]
)
def test_the_header_row_can_be_overruled(account, header_row, first):
    reading, _ = account("blue jay\n\nred fox\ngrey owl\n", "a.csv", header_row=header_row)
    assert " ".join(reading.corpus.sentence(0)) == first


def test_the_question_comes_with_samples(read):
    with pytest.raises(WhichColumnError) as asked:
        read("en,fr\nthe cat,le chat\n,\nthe dog,le chien\n", "a.csv")
    assert asked.value.samples == {"en": ["the cat", "the dog"], "fr": ["le chat", "le chien"]}


def test_html_in_a_cell_but_not_comparisons(read):
    table = 'text\n"<p>A <a href=""x"">good</a> film</p><p>Go</p>"\nif a <b and c> d\n'
    assert read(table, "a.csv") == ["a good film", "go", "if a b and c d"]


@pytest.mark.parametrize("name", ["a.xlsx", "a"])
def test_excel_sheets(account, name):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        pd.DataFrame({"About": ["Read me"]}).to_excel(book, sheet_name="Notes", index=False)
        FRAME[:2].to_excel(book, sheet_name="May", startrow=2, startcol=1, index=False)
        FRAME[2:].to_excel(book, sheet_name="June", startrow=2, startcol=1, index=False)
    reading, left_out = account(file.getvalue(), name)
    assert list(map(" ".join, reading.corpus.sentences())) == SENTENCES
    assert reading.documents.labels == ["calm", "sad", "sad"]
    assert left_out == {"row": 4, "column": 1}  # two headers, and the other sheet's two rows
    assert account(file.getvalue(), name, column="About")[0].corpus.sentence(0) == ["read", "me"]


def test_a_word_between_commas_does_not_make_them_the_delimiter(read):
    table = "pos\tIt is good for the mind, body, and the soul\nneg\tToo long\nneg\tNo plot at all"
    assert read(table)[1:] == ["too long", "no plot at all"]


def test_labels_beside_single_words(account):
    names = [first + last for first in "bdkmt" for last in ("a", "ia", "o", "io")]
    reading, _ = account("\n".join(f"{name[-1]}-final\t{name}" for name in names))
    assert [name for (name,) in reading.corpus.sentences()] == names
    assert set(reading.documents.labels) == {"a-final", "o-final"}
