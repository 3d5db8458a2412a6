"""From a request for a text to its corpus, within the server's limits."""

from dataclasses import replace

from lmcore.progress import Progress, silent
from lmcore.text import (
    CORPORA,
    LIBRARY,
    Preparation,
    Reading,
    Upload,
    bytes_needed,
    read_sample,
    read_uploads,
    with_distinct_names,
)
from lmcore.text.upload import uploads_at
from pages.server import cache, upload_gate
from pages.state.chosen_corpus import ChosenCorpus
from pages.state.own_files import Files
from pages.state.texts import TextRequest
from pages.teaching import course

BYTES_PER_WORD_READ = 150  # of a library corpus, at the peak
BYTES_PER_TOKEN = 24  # for work on a corpus that states no needs of its own


def read(request: TextRequest, progress: Progress = silent) -> ChosenCorpus:
    """Cheap, unless the server has had to drop the text's tokens."""
    name, preparation = request.name, request.preparation
    uploads: tuple[Upload, ...] = ()
    if name in CORPORA:
        # A link's column or encoding could be anything, and means nothing to a sample.
        preparation = replace(preparation, column=None, encoding=None)
        title, reading = CORPORA[name].title, _sample(name, preparation, progress)
    else:
        files = request.files or _course_files(name)
        title, uploads = files.title if request.files else course.title(name), files.uploads
        reading = _files(files, preparation, bool(request.files), progress)

    test, test_uploads = None, tuple[Upload, ...]()
    if request.test_files:
        test = _files(request.test_files, reading.corpus.preparation, True, progress)
        both = with_distinct_names([*uploads, *request.test_files.uploads])
        test_uploads = tuple(both[len(uploads) :])
    results = cache.private() if request.files or request.test_files else cache.shared
    results = replace(results, usual_needs=BYTES_PER_TOKEN * reading.corpus.token_count)
    return ChosenCorpus(name, title, reading, preparation, results, uploads, test, test_uploads)


def _sample(name: str, preparation: Preparation, progress: Progress) -> Reading:
    return cache.shared.get(
        ("sample", name, preparation),
        lambda: read_sample(name, preparation, progress),
        needs=BYTES_PER_WORD_READ * LIBRARY[name].words if name in LIBRARY else 0,
    )


def _course_files(name: str) -> Files:
    def load() -> Files:
        path = course.texts()[name]
        folder = f"{path.parent.as_posix()}/"  # Students are not told where it is.
        uploads = [replace(one, name=one.name.removeprefix(folder)) for one in uploads_at(path)]
        return Files(tuple(uploads))

    return cache.shared.get(("course text", name), load)


def _files(files: Files, preparation: Preparation, is_own: bool, progress: Progress) -> Reading:
    limit = upload_gate.text_limit() if is_own else upload_gate.LARGEST_TEXT
    results, key = cache.private() if is_own else cache.shared, (files.tag, preparation)
    needs = results.get(("needs", key), lambda: bytes_needed(files.uploads, preparation, limit))
    return results.get(
        key, lambda: read_uploads(files.uploads, preparation, progress, limit), needs
    )
