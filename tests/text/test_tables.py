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
