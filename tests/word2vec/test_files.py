import gzip
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lmcore import LabError
from lmcore.word2vec import Vectors, files, load_vectors, save_vectors

WORDS = ["<s>", "café", "图书馆", "1984", "nan", "=1+1", '"']
VECTORS = Vectors(WORDS, np.random.default_rng(0).normal(size=(7, 5)))
FINITE = st.floats(width=32, allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize("write", [files.to_text, files.to_binary])
@given(matrix=arrays(np.float32, st.tuples(st.just(7), st.integers(1, 6)), elements=FINITE))
def test_a_file_reads_back_exactly(write, matrix):
    loaded = load_vectors(b"".join(write(Vectors(WORDS, matrix))))
    assert loaded.words == WORDS
    assert loaded.matrix.tobytes() == matrix.tobytes()


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_reads_our_files_and_we_read_its(tmp_path, binary):
    keyed_vectors = pytest.importorskip("gensim.models").KeyedVectors
    save_vectors(VECTORS, tmp_path / "ours", binary)
    theirs = keyed_vectors.load_word2vec_format(tmp_path / "ours", binary=binary)
    assert list(dict(theirs.most_similar("café"))) == list(dict(VECTORS.neighbours("café")))
    theirs.save_word2vec_format(tmp_path / "theirs", binary=binary)
    loaded = load_vectors(tmp_path / "theirs")
    assert loaded.words == WORDS
    np.testing.assert_array_equal(loaded.matrix, VECTORS.matrix)


def test_the_projector_gets_two_files_whose_lines_match():
    vectors = Vectors(["new york", "a\tb"], [[1, 0.5], [-2, 0]])
    assert b"".join(files.to_projector_vectors(vectors)) == b"1\t0.5\n-2\t0\n"
    assert b"".join(files.to_projector_metadata(vectors)).decode() == "new␣york\na␣b\n"


@pytest.mark.parametrize(
    "content",
    [
        b"2 2\r\ncat 1.0 2.0 \r\ndog 3e0 -4 \r\n\r\n",
        b"cat 1 2\ndog 3 -4",
        b"\xef\xbb\xbf2 2\ncat\t1\t2\ndog\t3\t-4\n",
        b"2 2\rcat  1   2\rdog 3 -4\r",
        gzip.compress(b"2 2\ncat 1 2\ndog 3 -4\n"),
        "cat 1 2\ndog 3 -4\n".encode("utf-16-le"),
        "2 2\ncat 1 2\ndog 3 -4\n".encode("utf-16"),
    ],
)
def test_text_files_as_other_programs_write_them(content):
    vectors = load_vectors(content)
    assert (vectors.words, vectors.matrix.tolist()) == (["cat", "dog"], [[1, 2], [3, -4]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"3 2\ncat 1 2\ndog 3 4\n", "promises 3 words of 2 numbers, but it holds 2 of 2"),
        (b"1 2\ncat 1 2\ndog 3 4\n", "promises 1 words"),
        (b"2 3\ncat 1 2\ndog 3 4\n", "but it holds 2 of 2"),
        (b"2 2\ncat 1 2\ndog 3\n", "“dog” has 1 numbers"),
        (b"2 2\ncat 1 2\ndog nan 4\n", "“dog” has a NaN"),
        (b"cat 1 2\ncat 3 4\n", "more than one vector"),
        (b"Once upon a time\n", "more than numbers"),
        (b"cat 1 2\ndog 3 4\nhen 5 6 7\n", "line 3, “hen” has 3 numbers"),
        (b"2 2\ncat 1 2\n\ndog 3 4\xe9\n", "line 4, “dog” is followed by more than"),
        (b"".join(files.to_projector_vectors(VECTORS)), "numbers but no words"),
        (b"1\t0\t3\n2\t1\t0\n", "numbers but no words"),
        (gzip.compress(b"cat 1 2\n" * 99)[:-9], "cut short"),
        (b"\x89PNG\r\n\x1a\n" + bytes(200), "binary file"),
        (b"2 0\ncat\ndog\n", "no numbers"),
        (b"", "no vectors"),
        (b"2 2\n", "no vectors"),
        (b"".join(files.to_binary(VECTORS))[:-9], "middle of vector 7"),
        (b"9" + b"".join(files.to_binary(VECTORS))[1:], "promises 9 words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(LabError, match=message):
        load_vectors(content)


@pytest.mark.parametrize("header", ["", "3 2\n"])
@pytest.mark.parametrize(
    "words",
    [
        [". . .", "the", "new york"],
        ["\xa0", "à", "\u2028"],
        ["1", "2", "30"],
        ["the", "3.5", "nan"],
    ],
)
def test_unusual_words(header, words):
    content = header + "".join(f"{word} 0.5 {i}\n" for i, word in enumerate(words))
    vectors = load_vectors(content.encode())
    assert (vectors.words, vectors.matrix[:, 1].tolist()) == (words, [0, 1, 2])


def test_columns_of_numbers_do_not_mislead_the_guess_at_an_encoding():
    vectors = Vectors(
        ["the", "cafés", "mañana", "limón", "país"], np.random.default_rng(0).random((5, 9))
    )
    content = b"".join(files.to_text(vectors)).decode().encode("windows-1252")
    guessed = load_vectors(content)
    assert guessed.words[1] == "cafés"
    assert "was read as windows-125" in guessed.notes[0].lower()
    assert load_vectors(content, encoding="windows-1252").words == vectors.words


@pytest.mark.parametrize(("write", "place"), [(files.to_text, "ine 4"), (files.to_binary, "ord 3")])
def test_a_stray_byte_is_refused_until_the_encoding_is_named(write, place):
    vectors = Vectors(["était", "déjà", "aXb", "français", "naïve"], np.eye(5))
    content = b"".join(write(vectors)).replace(b"aXb", b"a\xffb")
    with pytest.raises(LabError, match=place):
        load_vectors(content)
    mended = load_vectors(content, encoding="utf-8")
    assert mended.words == ["était", "déjà", "a\ufffdb", "français", "naïve"]
    assert mended.notes[0].endswith(": 1.")


def test_a_binary_word_that_word2vec_cut_short_still_opens():
    content = b"".join(files.to_binary(VECTORS)).replace("馆".encode(), "馆".encode()[:2])
    assert load_vectors(content).words[2] == "图书\ufffd"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("write", [files.to_text, files.to_binary])
def test_a_file_past_the_limit_opens_by_its_first_words(write, pack):
    large = Vectors(
        [f"w{i}" for i in range(9000)], np.arange(9000 * 100).reshape(-1, 100) % 997 + 0.5
    )
    content = pack(b"".join(write(large)))
    with pytest.raises(LabError, match="only the first words"):
        load_vectors(content, limit=3_000_000)
    np.testing.assert_array_equal(
        load_vectors(content, 1000, limit=3_000_000).matrix, large.matrix[:1000]
    )
    np.testing.assert_array_equal(load_vectors(content, 10_000).matrix, large.matrix)


def test_a_zip_must_hold_one_file(tmp_path):
    for name in ("small.txt", "large.txt"):
        with zipfile.ZipFile(tmp_path / "glove.zip", "a") as archive:
            archive.writestr(name, "cat 1 2\n")
        if name == "small.txt":
            assert load_vectors(tmp_path / "glove.zip").words == ["cat"]
    with pytest.raises(LabError, match="holds 2 files"):
        load_vectors(tmp_path / "glove.zip")


def test_the_projectors_pair_reads_back():
    numbers, words = (
        b"".join(w(VECTORS)) for w in (files.to_projector_vectors, files.to_projector_metadata)
    )
    loaded = load_vectors(numbers, metadata=words)
    assert (loaded.words, loaded.matrix.tolist()) == (WORDS, VECTORS.matrix.tolist())
    with pytest.raises(LabError, match="names 8 words"):
        load_vectors(numbers, metadata=words + b"more\n")


def test_diverged_vectors_are_not_saved(tmp_path):
    with pytest.raises(LabError, match="diverged"):
        save_vectors(VECTORS.with_matrix(VECTORS.matrix, diverged=True), tmp_path / "vectors.txt")
    assert not list(tmp_path.iterdir())
