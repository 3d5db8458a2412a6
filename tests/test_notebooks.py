"""The notebooks run in a real kernel, and their results show as tables, formulas and pictures."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
SHOWS = {
    "ngrams.ipynb": ["<table", r"\frac{4 + 1}", "202.25"],
    "word_vectors.ipynb": ["<table", "PPMI", "queen", "<svg"],
}


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.name)
def test_a_notebook_is_stored_empty_and_runs(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)

    NotebookClient(notebook, startup_timeout=300).execute(cwd=tmp_path)
    shown = "".join(cell.outputs[-1].data["text/html"] for cell in cells)
    assert [part for part in SHOWS[path.name] if part not in shown] == []
