"""A damaged file is refused, never read in another encoding."""

import pytest

from lmcore.text import SAMPLES, DamagedTextError, decode

FRENCH = "L’été était doux.\r\nLe château dormait.\r\nÇa dura.\r\n".encode()


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (FRENCH + b"Un caf\xe9.\n" + FRENCH, 4),
        (b"\xef\xbb\xbf" + FRENCH + b"\xff", 4),
        (FRENCH * 2 + "é".encode()[:1], 7),
        ("One café.\n".encode() + b"Another caf\xe9.", 2),
        (FRENCH * 5 + FRENCH.decode().encode("cp1252") * 50, 16),
        ("我们在图书馆学习。\n你呢？".encode()[:-1], 2),
        ("One.\nTwo.".encode("utf-16")[:-1], 2),
    ],
    ids=["stray", "with a mark", "cut", "one of each", "two files joined", "Chinese", "UTF-16"],
)
def test_the_refusal_names_the_line(content, line):
    with pytest.raises(DamagedTextError, match=f"line {line} "):
        decode(content)


def test_a_stray_byte_in_an_older_encoding():
    content = SAMPLES["chinese"].paths[0].read_text(encoding="utf-8").encode("gb18030")
    with pytest.raises(DamagedTextError):
        decode(content + b"\n\xe9\n" + content)


def test_a_named_encoding_replaces_and_counts(account):
    content = FRENCH + b"Un caf\xe9 et un th\xe9. " + "\ufffd".encode()
    reading, left_out = account(content, encoding="utf-8")
    assert reading.corpus.sentence(0) == ["l'", "été", "était", "doux"]
    assert left_out == {"byte": 2}


@pytest.mark.parametrize(
    ("sample", "encoding"), [("french", "cp1252"), ("french", "mac-roman"), ("chinese", "gb18030")]
)
def test_a_sound_file_is_not_taken_for_damaged_utf8(sample, encoding):
    text = SAMPLES[sample].paths[0].read_text(encoding="utf-8").replace(" »", "\xa0»")
    content = text.encode(encoding, "ignore")
    assert decode(content) == content.decode(encoding)
