import pytest

from lmcore import LabError
from lmcore.word2vec import parse_questions, read_questions
from lmcore.word2vec.analysis.question_columns import UnclearKindError


@pytest.mark.parametrize(
    "content",
    [
        b"cat dog 8.5\nsun moon 3\n",
        b"# from a survey\r\ncat\tdog\t8.50\r\n\r\nsun\tmoon\t3",
        b'Word 1,Word 2,Human (mean)\n"cat", "dog", 8.5\nsun,moon,3\n,,\n',
        b"Our ratings;;\nWort;Wort;Note\ncat;dog;8,5\nsun;moon;3\n",
        b"rating,word1,word2\n8.5,cat,dog\n3,sun,moon\n",
        b",word1,word2,similarity\n0,cat,dog,8.5\n1,sun,moon,3.0\n",
        b"word1\tword2\tPOS\tSimLex999\ncat\tdog\tN\t8.5\nsun\tmoon\tN\t3\n",
        b",word1,word2,similarity\n0,cat,dog,8.5\n1,,,\n2,sun,moon,3.0\n3,,,\n",
        b"id,word1,word2,raters,score\n7,cat,dog,12,8.5\n9,sun,moon,11,3\n",
        b"cat\t\tdog\t8.5\nsun\tmoon\t\t\t3\n",
        b"0,8.5,cat,dog\n1,3.0,sun,moon\n",
        b"cat dog 8,5\nsun moon 3,0\n",
        b"cat,dog,noun,8.5\nsun,moon,noun,3\n",
        b"Our ratings\ncat, dog, 8.5\nsun, moon, 3\n",
        b'"word1" "word2" "score"\n"1" "cat" "dog" 8.5\n"2" "sun" "moon" 3\n',
        "cat,dog,8.5\rsun,moon,3\r".encode("utf-8-sig"),
        "cat\tdog\t8.5\r\nsun\tmoon\t3\r\n".encode("utf-16"),
    ],
)
def test_pairs_as_people_save_them(content):
    questions = read_questions(content)
    assert (questions.kind, questions.rows) == ("pairs", [("cat", "dog"), ("sun", "moon")])
    assert questions.ratings == [8.5, 3]


@pytest.mark.parametrize(
    "text",
    [
        "cat dog car\nyear date 1984\nsun moon hat",
        "further,word,closer,remark\ncar,cat,dog,easy\n1984,year,date\nhat,sun,moon,hard\n",
        "My triples\nanchor positive negative\ncat dog car\nyear date 1984\nsun moon hat",
        "Word,Closer,Further\ncat,dog,car\nyear,date,1984\nsun,moon,hat\n",
    ],
)
def test_triples_may_have_headings_and_hold_numbers(text):
    questions = parse_questions(text)
    assert questions.kind == "triples"
    assert questions.rows == [
        ("cat", "dog", "car"),
        ("year", "date", "1984"),
        ("sun", "moon", "hat"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        ": capitals\nParis France Rome Italy\n: family\nboy girl king queen\n",
        ": capitals,,,\nParis,France,Rome,Italy\n: family,,,\nboy,girl,king,queen\n",
    ],
)
def test_analogies_keep_their_sections(text):
    questions = parse_questions(text)
    assert (questions.kind, questions.sections) == ("analogies", ["capitals", "family"])
    assert questions.rows[0] == ("Paris", "France", "Rome", "Italy")


@pytest.mark.parametrize(
    "text",
    [
        ",type,word1,word2,word3,target\n0,4,boy,girl,king,queen\n1,7,up,down,in,out\n",
        "word1;word2;word3;word4;difficulty\nboy;girl;king;queen;0,5\nup;down;in;out;2\n",
        "a,b,c,d\nboy,girl,king,queen\nup,down,in,out\n",
        "category,word1,word2,word3,answer\nfamily,boy,girl,king,queen\nplace,up,down,in,out\n",
        "answer,word3,word1,word2\nqueen,king,boy,girl\nout,in,up,down\n",
        "0,4,boy,girl,king,queen\n1,7,up,down,in,out\n",
        "Analogies for week three\nboy,girl,king,queen\nup,down,in,out\n",
    ],
)
def test_analogies_among_other_columns(text):
    questions = parse_questions(text)
    assert questions.rows == [("boy", "girl", "king", "queen"), ("up", "down", "in", "out")]
    assert (
        "analogies: 2, starting with “boy is to girl as king is to queen”" in questions.description
    )


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("boy,girl,king,queen,1\nup,down,in,out,2", ["pairs", "analogies", "triples"]),
        ("cat,dog,car,0.9\nsun,moon,hat,0.7", ["pairs", "triples"]),
        (",word1,word2,relation\n0,cat,dog,sister\n1,hot,cold,opposite", ["pairs", "triples"]),
        ("1,cat,dog\n2,sun,moon\n3,cup,mug", ["pairs"]),
        ("big large small red tall\nhot warm wet old new", ["analogies", "triples"]),
    ],
)
def test_an_uncertain_kind_is_asked_for(text, kinds):
    with pytest.raises(UnclearKindError) as asked:
        parse_questions(text)
    assert asked.value.kinds == kinds
    assert [parse_questions(text, kind).kind for kind in asked.value.kinds] == asked.value.kinds


def test_questions_are_equal_by_content():
    assert {parse_questions("cat,dog,8")} == {parse_questions("word1 word2 score\ncat dog 8.0")}
    assert parse_questions("cat,dog,8") != parse_questions("cat,dog,9")


def test_what_had_to_be_decided_is_noted():
    assert parse_questions("a,b,n/a\nc,d,3\ne,f,4").note == "Line 1 is taken for a heading."
    assert "The first is the rating" in parse_questions("a,b,1,2\nc,d,3,4").note


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no questions"),
        (b"word1,word2,rating\n", "no questions"),
        (b"cat dog\nsun moon", "have 2 columns"),
        (b",target,word,is_solution\n0,boat,ship,yes\n1,boat,spoon,no\n", "holds yes or no"),
        (b"boat ship TRUE\nboat spoon FALSE\n", "Column 3 holds yes or no"),
        (b"cat,dog\nsun,moon", "have 2 columns"),
        (b"a,b,1\nc,d,\ne,f,2", "Line 2 has no rating"),
        (b"e f g h\n\ne f g\ni j k l", "Line 3 should have 4 words, but has 3"),
        (b"\x89PNG\r\n\x1a\n" + bytes(200), "binary"),
        (b"a b c\n" * 50_001, "limit is 50,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(LabError, match=message):
        read_questions(content)
