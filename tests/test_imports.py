import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "lmcore"
MAY_USE = {
    "text": set(),
    "ngram": {"text"},
    "word2vec": {"text"},
    "plots": {"text", "ngram", "word2vec"},
    "cli": {"text", "ngram", "word2vec", "plots"},
}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", [*MAY_USE, "."])
def test_imports_run_one_way(layer):
    above = MAY_USE.keys() - MAY_USE.get(layer, set()) - {layer}
    forbidden = ("streamlit", "pages", "benchmarks", *(f"lmcore.{name}" for name in above))
    files = PACKAGE.glob("[a-z]*.py" if layer == "." else f"{layer}/**/*.py")
    imports = [(path.name, name) for path in files for name in imported_by(path)]
    assert imports
    assert [pair for pair in imports if pair[1].startswith(forbidden)] == []


def test_the_server_can_answer_before_it_loads_the_heavy_libraries():
    listing = "import sys, app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], cwd=PACKAGE.parent, text=True)
    assert {"streamlit", "numpy", "pyarrow", "pandas", "numba"} & set(loaded.split()) == {
        "streamlit"
    }
