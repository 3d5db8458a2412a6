"""The Python, and the command, that make a page's vectors again outside the app."""

from collections.abc import Sequence
from typing import NamedTuple

from lmcore.word2vec import CountingSettings, TrainingSettings


class CodeRecipe(NamedTuple):
    """Lines that set `corpus` or `vectors`, and the same as a command's arguments."""

    python: str
    command: Sequence[str] = ()


def trained(
    text: CodeRecipe,
    settings: TrainingSettings,
    held_out: bool = False,
    paused_at: int | None = None,
) -> CodeRecipe:
    """The command can neither hold text out nor stop half way, so such a run has none."""
    ending = "finish()" if paused_at is None else f"train_to({paused_at})"
    python = (
        f"from lmcore.word2vec import Run, TrainingSettings\n{text.python}\n"
        f"settings = {settings.as_python()}\n"
        f"run = Run(corpus, settings{', held_out=True' * held_out}).{ending}\n"
        "vectors = run.vectors()"
    )
    is_whole = paused_at is None and not held_out
    return CodeRecipe(python, _embed(text, settings.as_options()) if is_whole else ())


def counted(text: CodeRecipe, settings: CountingSettings) -> CodeRecipe:
    python = (
        f"from lmcore.word2vec import CountingSettings, count_vectors\n{text.python}\n"
        f"settings = {settings.as_python()}\n"
        "vectors = count_vectors(corpus, settings).vectors"
    )
    return CodeRecipe(python, _embed(text, ["--method", "svd", *settings.as_options()]))


def loaded(function: str, arguments: str = "") -> CodeRecipe:
    return CodeRecipe(
        f"from lmcore.word2vec import {function}\n\nvectors = {function}({arguments})"
    )


def _embed(text: CodeRecipe, options: list[str]) -> list[str]:
    return ["lmcore", "embed", *text.command, *options, "--out", "vectors.txt"]
