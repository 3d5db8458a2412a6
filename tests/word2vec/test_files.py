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
