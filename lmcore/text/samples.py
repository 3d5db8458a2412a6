"""The corpora that come with the lab."""

from dataclasses import dataclass
from pathlib import Path

from lmcore.errors import LabError
from lmcore.paths import SAMPLE_CORPORA
from lmcore.text.corpus import Corpus
from lmcore.text.preparation import DEFAULT, Preparation
from lmcore.text.reading import Upload, read_uploads


@dataclass(frozen=True)
class Sample:
    title: str
    description: str
    paths: tuple[Path, ...] = ()

    def uploads(self) -> list[Upload]:
        return [Upload(path.name, path.read_bytes()) for path in self.paths]


class _PythonReference(Sample):
    def uploads(self) -> list[Upload]:
        from pydoc_data.topics import topics

        # Some topics are listed under two names, and a repeat would leak into the test part.
        text = "\n\n".join(dict.fromkeys(topics.values()))
        return [Upload("pydoc_data.topics", text.encode())]


def _sample(title: str, description: str, file: str) -> Sample:
    return Sample(title, description, (SAMPLE_CORPORA / file,))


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
    "python": _PythonReference(
        "Python reference", "Python's language reference, written by its contributors."
    ),
    "french": _sample("French tales", "Model-written stories in French.", "contes.txt"),
    "chinese": _sample("Chinese tales", "Model-written stories in Chinese.", "gushi.txt"),
}


def load_sample(name: str, preparation: Preparation = DEFAULT) -> Corpus:
    if name not in SAMPLES:
        raise LabError(f"No sample is called {name}. Choose one of {', '.join(SAMPLES)}.")
    return read_uploads(SAMPLES[name].uploads(), preparation).corpus
