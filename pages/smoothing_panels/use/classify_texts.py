"""The classes that the Classify panel tells apart, and the code that gives the same ones."""

from dataclasses import dataclass

from lmcore import LabError, ngram
from lmcore.ngram.classification.classes import MOST_CLASSES, Classes, class_names
from lmcore.ngram.classification.comparison import bytes_to_classify
from lmcore.progress import Progress
from lmcore.text import load_sample
from pages.parts import controls
from pages.smoothing_panels.study import Request
from pages.state.chosen_corpus import ChosenCorpus

RIVALS = {"tales": "Tales", "french": "French", "chinese": "Chinese", "python": "Python"}


@dataclass(frozen=True)
class ClassTexts:
    """The chosen text's own classes; or, if it has none, the text itself and some samples."""

    text: ChosenCorpus
    classes: int
    rivals: tuple[str, ...] = ()

    @classmethod
    def ask(cls, text: ChosenCorpus) -> "ClassTexts":
        if (classes := len(class_names(text.corpus))) > 1:
            return cls(text, classes)
        titles = {name: title for name, title in RIVALS.items() if name != text.sample}
        help_text = (
            "This text is one class, and each of these samples is another. For classes of your "
            "own, upload several files or a table with a label column. Or choose the Café reviews."
        )
        rivals = controls.several("against", "Tell it from", help_text, titles, [*titles][:1])
        if not rivals:
            raise LabError("Choose at least one text to tell this one from.")
        return cls(text, 1 + len(rivals), tuple(rivals))

    @property
    def uses_test_text(self) -> bool:
        """Only a test text that is labelled with the corpus's classes can be of use."""
        if self.rivals or self.text.test is None:
            return False
        labels = set(class_names(self.text.test))
        return bool(labels) and labels <= set(class_names(self.text.corpus))

    def bytes_needed(self, order: int) -> int:
        return bytes_to_classify(self.text.corpus, min(self.classes, MOST_CLASSES), order)

    def split(self, request: Request, progress: Progress) -> tuple[Classes, Classes]:
        corpus, test = self.text.corpus, self.text.test
        if test is not None and self.uses_test_text:
            return ngram.classes_of(corpus), ngram.classes_of(test)
        if not self.rivals:
            return ngram.split_classes(ngram.classes_of(corpus), request.split)
        rivals = {name: load_sample(name, corpus.preparation, progress) for name in self.rivals}
        return ngram.split_classes({self._own_name: corpus} | rivals, request.split)

    def python(self, request: Request, priors: str) -> str:
        if self.rivals:
            rivals = (f", {n!r}: load_sample({n!r}, corpus.preparation)" for n in self.rivals)
            classes = f"{{{self._own_name!r}: corpus{''.join(rivals)}}}"
        else:
            classes = "ngram.classes_of(corpus)"
        texts = f"ngram.split_classes(classes, ngram.{request.split.as_python()})"
        if self.uses_test_text:
            texts = "classes, ngram.classes_of(test)"
        imports = "from lmcore.text import load_sample\n" * bool(
            self.rivals and not self.text.sample
        )
        return (
            f"from lmcore import ngram\n{imports}{self.text.python()}\n"
            f"classes = {classes}\n"
            f"train, test = {texts}\n"
            f"settings = ngram.{request.settings.as_python()}\n"
            f"smoothers = {list(request.smoothers)}\n"
            f"compared = ngram.compare_classifiers(train, test, settings, smoothers, {priors!r})\n"
            "print(compared)"
        )

    def command(self, request: Request, priors: str) -> list[str]:
        arguments, file_count = self.text.arguments(), len(self.text.uploads) or 1
        files, options = arguments[:file_count], arguments[file_count:]
        if self.rivals:
            named = [f"{self._own_name}={file}" for file in files]
            named += [f"{name}=sample:{name}" for name in self.rivals]
            sources = [part for one in named for part in ("--class", one)]
        else:
            sources = [part for file in files for part in ("--labelled", file)]
        held_out = self.text.test_arguments() if self.uses_test_text else request.split.as_options()
        models = ["--smoother", ",".join(request.smoothers), *request.settings.as_options()]
        return ["lmcore", "classify", *sources, *held_out, *models, "--priors", priors, *options]

    @property
    def _own_name(self) -> str:
        return self.text.sample or "your text"
