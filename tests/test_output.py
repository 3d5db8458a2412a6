import pytest

from lmcore import LabError
from lmcore.output import to_csv, write_whole


def test_a_failed_write_leaves_the_older_file_and_nothing_else(tmp_path):
    def failing():
        yield b"half"
        raise OSError(28, "No space left on device")

    path = tmp_path / "vectors.txt"
    write_whole(path, [b"old"])
    with pytest.raises(LabError, match="No space left"):
        write_whole(path, failing())
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_formulas_become_text_and_numbers_stay_numbers():
    table = to_csv([["=1+1", "@name", "-x", "a,b", -0.1, 1 / 3]]).decode("utf-8-sig")
    assert table == "'=1+1,'@name,'-x,\"a,b\",-0.1,0.3333333333333333\r\n"


def test_a_name_too_long_for_the_file_system_is_a_clear_error(tmp_path):
    with pytest.raises(LabError, match="Can't use"):
        write_whole(tmp_path / ("x" * 300), [b"new"])
    assert list(tmp_path.iterdir()) == []
