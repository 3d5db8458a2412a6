import signal
from pathlib import Path

import pytest

from lmcore import LabError
from lmcore.output import to_csv, write_folder, write_whole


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


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_folder_loses_an_older_exports_files_and_no_others(tmp_path):
    for name in ("a.arpa", "b.arpa", "text.arpa", "notes.txt"):
        (tmp_path / name).write_bytes(b"old")
    write_folder(tmp_path, {"a.arpa": lambda: [b"new"]}, [tmp_path / "text.arpa"], ["*.arpa"])
    assert contents(tmp_path) == {"a.arpa": b"new", "text.arpa": b"old", "notes.txt": b"old"}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(("when", "left"), [("writing", b"old"), ("renaming", b"new")])
def test_an_interrupted_folder_is_all_old_or_all_new(tmp_path, monkeypatch, stop, when, left):
    def second():
        yield b"new"
        if when == "writing":
            signal.raise_signal(stop)

    def replace(draft, path):
        draft.rename(path)
        signal.raise_signal(stop)

    write_folder(tmp_path, dict.fromkeys("ab", lambda: [b"old"]))
    monkeypatch.setattr(Path, "replace", replace)
    inherited = signal.signal(stop, signal.SIG_DFL)
    with pytest.raises((KeyboardInterrupt, SystemExit)):
        write_folder(tmp_path, {"a": lambda: [b"new"], "b": second})
    assert signal.signal(stop, inherited) == signal.SIG_DFL
    assert contents(tmp_path) == {"a": left, "b": left}
