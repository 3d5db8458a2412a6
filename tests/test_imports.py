"""The layout's rules: imports run one way and in no circle, and leave the host process alone."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MAY_USE = {
    "simd": set(),
    "text": set(),
    "ngram": {"text"},
    "word2vec": {"text", "simd"},
    "neural": {"text", "simd", "ngram", "word2vec"},
    "plots": {"text", "ngram", "word2vec", "neural"},
    "cli": {"text", "ngram", "word2vec", "neural", "plots"},
}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in ("lmcore", "pages")
    for path in (ROOT / folder).rglob("*.py")
}


def imported_by(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import, which these rules can't follow"
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in MODULES else node.module


def importers(*prefixes):
    return {m for m in MODULES for name in imported_by(m) if f"{name}.".startswith(prefixes)}


def test_every_package_has_its_place():
    assert {path.parent.name for path in ROOT.glob("lmcore/*/__init__.py")} == MAY_USE.keys()


@pytest.mark.parametrize("package", MAY_USE)
def test_imports_run_one_way(package):
    above = [name for name, used in MAY_USE.items() if package in used or name == package]
    allowed = ("pages.", "lmcore.__main__.", *(f"lmcore.{name}." for name in above))
    users = importers(f"lmcore.{package}.")
    assert users
    assert [module for module in users if not f"{module}.".startswith(allowed)] == []


def test_the_library_knows_nothing_of_the_app():
    assert not [m for m in importers("streamlit.", "pages.", "benchmarks.") if m[:6] == "lmcore"]


def test_only_the_server_uses_streamlits_insides():
    users = importers("streamlit.runtime.", "streamlit.web.", "streamlit.proto.", "starlette.")
    assert {module.rpartition(".")[0] for module in users} == {"pages.server"}


def test_there_is_no_circle():
    graph = {module: set(imported_by(module)) & MODULES.keys() - {module} for module in MODULES}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(MODULES)


def python(code):
    return subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)


def test_the_server_can_answer_before_it_loads_the_heavy_libraries():
    loaded = set(python("import sys, app; print(*sys.modules)").split())
    assert {"streamlit", "numpy", "pyarrow", "pandas", "numba"} & loaded == {"streamlit"}


USING_THE_LIBRARY = """
import csv, gc, numpy, scipy.linalg, threadpoolctl
def settings():
    pools = [pool for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas"]
    threads = [pool["num_threads"] for pool in pools]
    print(csv.field_size_limit(), gc.get_threshold(), numpy.geterr(), threads)
settings()
from lmcore import cli, ngram, text, word2vec
table = text.Upload("a.csv", b"id,text\\n1,The cat sat here.\\n2,A dog sat there.\\n")
corpus = text.read_corpus(table)
ngram.compare(corpus, corpus)
word2vec.Run(corpus).finish()
cli.main(["compare", "sample:toy", "--smoothers", "neural"], standalone_mode=False)
settings()
"""


def test_using_the_library_changes_nothing_in_the_host_process():
    before, *_, after = python(USING_THE_LIBRARY).splitlines()
    assert after == before


def test_a_formula_can_take_named_from_the_ngram_package():
    from lmcore.ngram.term import named

    assert (named("m", 2, "a strength") + 1).symbols == "m + 1"
