"""The corpora that come with the lab."""

from dataclasses import dataclass, replace
from pathlib import Path

from lmcore.paths import SAMPLE_CORPORA
from lmcore.progress import Progress, silent
from lmcore.text.preparation import Preparation
from lmcore.text.upload import Upload


@dataclass(frozen=True)
class Sample:
    """A corpus that is known by name."""

    title: str
    description: str
    paths: tuple[Path, ...] = ()
    language: str = "en"
    pretokenized: bool = False

    def uploads(self, progress: Progress = silent) -> list[Upload]:
        return [Upload.from_path(path) for path in self.paths]

    def adapt(self, preparation: Preparation) -> Preparation:
        """`preparation`, with what is known about this corpus filled in."""
        return replace(
            preparation,
            language=preparation.language or self.language,
            pretokenized=preparation.pretokenized or self.pretokenized,
        )


class _PythonReference(Sample):
    def uploads(self, progress: Progress = silent) -> list[Upload]:
        from pydoc_data.topics import topics

        # Some passages come under several topics, and a repeat would leak into the test part.
        paragraphs = "\n\n".join(topics.values()).split("\n\n")
        return [Upload.from_text("pydoc_data.topics", "\n\n".join(dict.fromkeys(paragraphs)))]


def _sample(title: str, description: str, file: str, language: str = "en") -> Sample:
    return Sample(title, description, (SAMPLE_CORPORA / file,), language)


SAMPLES = {
    "toy": _sample("Toy", "A few model-written sentences, to check by hand.", "toy.txt"),
    "tales": _sample(
        "English tales", "Model-written stories, with a long tail of rare words.", "tales.txt"
    ),
    "small_world": _sample(
        "Small world",
        "Generated sentences with planted groups and analogies for word2vec to find.",
        "small_world.txt",
    ),
    "workplace": _sample(
        "Workplace",
        "Generated sentences in which each job has a planted share of he and she.",
        "workplace.txt",
    ),
    "reviews": _sample(
        "Café reviews",
        "Model-written reviews, each labelled positive or negative, for classifying.",
        "reviews.csv",
    ),
    "python": _PythonReference(
        "Python reference", "Python's language reference, written by its contributors."
    ),
    "french": _sample("French tales", "Model-written stories in French.", "contes.txt", "fr"),
    "chinese": _sample("Chinese tales", "Model-written stories in Chinese.", "gushi.txt", "zh"),
}
