"""N-gram models against KenLM and nltk.lm, from files to perplexity."""

import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.measure import Row, alternate, data_folder, seconds, speed_row
from benchmarks.server import LMCORE
from benchmarks.texts import AS_IS, fairy_tales, french_debates, write_pretokenised
from lmcore import ngram
from lmcore.text import Corpus, read_corpus

KENLM_MODEL = ("modified_kneser_ney",)
TARGETS = {2: 5, 3: 8, 5: 12}  # order -> how many times as fast as KenLM
NLTK_SENTENCES = 50  # It takes about 80 ms a token.


@dataclass(frozen=True)
class Files:
    name: str
    train: Path
    test: Path

    @classmethod
    def of(cls, name: str, corpus: Corpus, folder: Path) -> "Files":
        paths = folder / f"{name} train.txt", folder / f"{name} test.txt"
        for part, path in zip(ngram.split(corpus), paths, strict=True):
            write_pretokenised(part, path)
        return cls(name, *paths)

    def read(self) -> list[Corpus]:
        return [read_corpus(path, preparation=AS_IS) for path in (self.train, self.test)]


def run() -> Iterator[Row]:
    brown = Files("Brown", data_folder() / "brown/train.txt", data_folder() / "brown/test.txt")
    with tempfile.TemporaryDirectory() as scratch:
        others = {"fairy tales": fairy_tales(), "French": french_debates()}
        texts = [brown, *(Files.of(name, text, Path(scratch)) for name, text in others.items())]
        if shutil.which("lmplz") and shutil.which("query"):
            for files in texts:
                yield from _against_kenlm(files, Path(scratch, "model.arpa"))
        else:
            yield Row("Against KenLM", "not run: lmplz and query are not on the PATH")
    yield _against_nltk(*brown.read())


def _against_kenlm(files: Files, arpa: Path) -> Iterator[Row]:
    def race(work: str, ours: partial[float], order: int, target: float, alike: bool = True) -> Row:
        peer = partial(_kenlm, files, order, arpa)
        if abs(ours() / peer() - 1) > 1e-4 and alike:
            raise RuntimeError(f"{work}: the perplexities differ.")
        times = alternate(partial(seconds, ours), partial(seconds, peer))
        return speed_row(f"{work}, {files.name}", times[0], times[1], target)

    for order, target in TARGETS.items():
        ours = partial(_in_process, files, order, KENLM_MODEL)
        yield race(f"Modified Kneser-Ney, order {order}", ours, order, target)
    yield race("The same as whole commands, order 3", partial(_command, files, 3), 3, 1)
    six = partial(_in_process, files, 2, ngram.CLASSIC)
    yield race("All six smoothers against KenLM's one, order 2", six, 2, 1, alike=False)


def _in_process(files: Files, order: int, smoothers: Sequence[str]) -> float:
    train, test = files.read()
    comparison = ngram.compare(train, test, ngram.NgramSettings(order=order), smoothers)
    return float(comparison.results()[-1]["perplexity"])


def _command(files: Files, order: int) -> float:
    arguments = [files.train, "--test", files.test, "--pretokenized", "--order", order, "--json"]
    output = _output([*LMCORE, "compare", *arguments, "--smoothers", *KENLM_MODEL])
    return float(json.loads(output)["results"][0]["perplexity"])


def _kenlm(files: Files, order: int, arpa: Path) -> float:
    _output(["lmplz", "-o", order, "-S", "100M", "--text", files.train, "--arpa", arpa])
    report = _output(["query", "-v", "summary", arpa], files.test.read_bytes())
    return float(re.findall(r"including OOVs:\s*(\S+)", report)[0])


def _output(command: Sequence[object], given: bytes = b"") -> str:
    done = subprocess.run(list(map(str, command)), input=given, capture_output=True, check=True)
    return done.stdout.decode()


def _against_nltk(train: Corpus, test: Corpus) -> Row:
    from nltk.lm import KneserNeyInterpolated
    from nltk.lm.preprocessing import padded_everygram_pipeline
    from nltk.util import bigrams

    sentences, part = list(train.sentences()), list(islice(test.sentences(), NLTK_SENTENCES))
    pairs = [pair for words in part for pair in bigrams(["<s>", *words, "</s>"])]
    model = KneserNeyInterpolated(2, discount=0.75)
    fitting = seconds(lambda: model.fit(*padded_everygram_pipeline(2, sentences)))
    scoring = seconds(lambda: model.perplexity(pairs))
    compare = partial(ngram.compare, train, Corpus.from_sentences(part), smoothers=["kneser_ney"])
    (ours,) = alternate(partial(seconds, compare))
    work = f"Kneser-Ney against one run of nltk.lm: fit on Brown, score {len(pairs):,} tokens"
    return speed_row(work, ours, fitting + scoring, 1000)
