"""`lmcore evaluate`: word vectors and questions in, a score out."""

import json

import click

from lmcore.cli.reading import SAMPLE_PREFIX, STANDARD_INPUT, upload_from
from lmcore.cli.terminal import note, progress_bar, result
from lmcore.errors import LabError
from lmcore.text import FileOptions
from lmcore.word2vec.analysis import evaluation
from lmcore.word2vec.analysis.question_columns import KINDS, Kind, UnclearKindError
from lmcore.word2vec.analysis.questions import Questions, read_questions
from lmcore.word2vec.files import load_vectors
from lmcore.word2vec.pretrained import load_pretrained
from lmcore.word2vec.vectors import Vectors


@click.command()
@click.argument("vectors_file", metavar="VECTORS")
@click.argument("questions_file", metavar="QUESTIONS")
@click.option(
    "--kind", type=click.Choice(list(KINDS)), help="What the questions are, if that is unclear."
)
@click.option("--first", type=int, metavar="N", help="Read only the first N words of VECTORS.")
@click.option("--encoding", help="How both files store their letters, such as utf-8.")
@click.option("--json", "as_json", is_flag=True, help="Print the score as JSON.")
def evaluate(
    vectors_file: str,
    questions_file: str,
    kind: Kind | None,
    first: int | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Score VECTORS on QUESTIONS: rated pairs, analogies or triples.

    VECTORS is a word2vec or GloVe file, or sample:google_news. QUESTIONS is a file with one
    question a line, or sample:small_world. A question with an unknown word is left out.
    """
    questions = _questions(questions_file, kind, encoding)
    note(f"{questions.description} {questions.note}".strip())
    with progress_bar() as progress:
        progress("Reading the vectors", 0)
        vectors = _vectors(vectors_file, first, encoding)
        score = evaluation.evaluate(vectors, questions, progress)
    for line in vectors.notes:
        note(line)
    figures = {
        "kind": questions.kind,
        "score": score.value,
        "covered": score.covered,
        "total": score.total,
    }
    result(json.dumps(figures) if as_json else _summary(score))


def _questions(file: str, kind: Kind | None, encoding: str | None) -> Questions:
    if file == f"{SAMPLE_PREFIX}small_world":
        return evaluation.small_world_key().analogies
    upload = upload_from(file)
    try:
        return read_questions(upload.content, kind, upload.options.encoding or encoding)
    except UnclearKindError as error:
        choices = " or ".join(f"--kind {kind}" for kind in error.kinds)
        raise LabError(f"{upload.name}: {error} Give {choices}.") from error
    except LabError as error:
        raise LabError(f"{upload.name}: {error}") from error


def _vectors(file: str, first: int | None, encoding: str | None) -> Vectors:
    path, options = FileOptions.from_argument(file)
    if path.startswith(SAMPLE_PREFIX):
        if first is not None:
            raise LabError("A sample is not in order of frequency, so --first can't be used.")
        return load_pretrained(path.removeprefix(SAMPLE_PREFIX))
    source = upload_from(file).content if path == STANDARD_INPUT else path
    try:
        return load_vectors(source, first, options.encoding or encoding)
    except LabError as error:
        if isinstance(error.__cause__, (FileNotFoundError, IsADirectoryError, PermissionError)):
            raise  # It names the file already.
        raise LabError(f"{path}: {error}") from error


def _summary(score: evaluation.Score) -> str:
    kind = score.questions.kind
    lines = [
        f"{evaluation.MEASURES[kind]}: {evaluation.format_score(kind, score.value)}",
        f"Asked: {score.covered:,} of {score.total:,} ({score.coverage:.0%})",
    ]
    if kind != "pairs" and any(score.questions.sections):
        lines += [
            f"  {name}: {right:,} right of {asked:,} asked"
            for name, (right, asked, _) in score.sections().items()
        ]
    return "\n".join(lines)
