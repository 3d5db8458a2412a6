import sys

import pytest

from lmcore.cli.terminal import progress_bar


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_a_progress_bar(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    with progress_bar() as progress:
        progress("Reading", 0.5)
        progress("Counting", 0)
    printed = capsys.readouterr()
    assert ("Counting   0%" in printed.err) == is_terminal
    assert not printed.out
