"""Hyphens at the ends of lines."""

import pytest

OPENING = "The council met on a wet day in March, and it heard a long report on\nthe bridges. "


@pytest.mark.parametrize(
    ("broken", "elsewhere", "word"),
    [
        ("recom-\nmendation", "", "recommendation"),
        ("win-\nter", "", "winter"),
        ("well-\nknown", "", "well-known"),
        ("stone-\nbuilt", "", "stone-built"),
        ("Anglo-\nSaxon", "", "anglo-saxon"),
        ("1914-\n18", "", "1914-18"),
        ("pre-\nand post-war", "", "pre and post-war"),
        ("Quil-\nliam", "Quilliam", "quilliam"),
        ("Mac-\nNab", "MacNab", "macnab"),
        ("to-\nday", "to-day", "to-day"),
        ("to-\nday", "today", "today"),
        ("re-\ncover", "re-cover", "re-cover"),
        ("mother-in-\nlaw", "mother-in-law", "mother-in-law"),
        ("win\xad\nter", "", "winter"),
        ("win‐\nter", "", "winter"),
    ],
)
def test_the_rest_of_the_text_decides(read, broken, elsewhere, word):
    text = f"{OPENING}It spoke for an hour or more about the {broken} matter. Yes {elsewhere}."
    assert read(text)[1] == f"it spoke for an hour or more about the {word} matter"


def test_a_text_that_never_breaks_words_keeps_its_hyphens(read):
    compounds = "An old-time tea-pot is well-made. "
    text = OPENING + compounds + compounds.replace("-", "-\n") + "We have tea-\ncups."
    assert read(text, sentences="wrapped")[-1] == "we have tea-cups"


def test_french_compounds_need_no_dictionary(read):
    text = "Le meunier regardait les nuages qui passaient lentement au-\ndessus de la rivière."
    assert "au-dessus" in read(text)[0]
