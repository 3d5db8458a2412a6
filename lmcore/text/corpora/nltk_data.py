"""NLTK's data packages: whether they are installed, and fetching them when the user asks."""

import re
import threading
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any
from zipfile import BadZipFile

from lmcore.errors import LabError
from lmcore.progress import Progress, silent

LOCK = threading.RLock()
"""Held while NLTK first loads something: its lazy loaders are not thread-safe."""

_PATIENCE = 5  # seconds; on a network that swallows requests, NLTK would wait two minutes
_REFUSAL = re.compile(r"(?s)Refused, .*?(?=Searched in)")


@dataclass(frozen=True)
class Package:
    name: str
    folder: str
    megabytes: float  # roughly, to download
    probe: str = ""  # a part that the lab needs, if not the whole

    def is_installed(self) -> bool:
        try:
            self._find(self.probe)
        except LookupError:
            return False
        return True

    def read(self, file: str) -> bytes:
        """One of the package's files, whether or not it has been unzipped."""
        require(self)
        try:
            with self._find(file).open() as stream:
                return stream.read()
        except (LookupError, OSError, ValueError, BadZipFile) as error:
            raise LabError(f"NLTK can't read {self.name}/{file}. {_reason(error)}") from error

    def _find(self, part: str) -> Any:
        import nltk

        # The closing slash lets NLTK look inside a package that is still zipped.
        return nltk.data.find(f"{self.folder}/{self.name}/{part}")


WORDNET = Package("wordnet", "corpora", 11)
TAGGER = Package("averaged_perceptron_tagger_eng", "taggers", 1.5)
WORD2VEC_SAMPLE = Package("word2vec_sample", "models", 49)


class NotInstalledError(LabError):
    """Nothing is fetched unasked. A page catches this, and offers a button."""

    def __init__(self, packages: list[Package]) -> None:
        self.packages = packages
        self.megabytes = sum(package.megabytes for package in packages)
        names = " ".join(package.name for package in packages)
        super().__init__(
            f"This needs NLTK data that is not installed (about {self.megabytes:g} MB). "
            f"Download it in the app, or run: python -m nltk.downloader {names}"
        )


def require(*packages: Package) -> None:
    missing = []
    for package in packages:
        try:
            package._find(package.probe)
        except LookupError as error:
            # NLTK passes over a folder that others can write to. Downloading again wouldn't help.
            if refusal := _REFUSAL.search(str(error)):
                raise LabError(f"NLTK won't read {package.name}. {_reason(refusal[0])}") from None
            missing.append(package)
    if missing:
        raise NotInstalledError(missing)


def download(*packages: Package, progress: Progress = silent) -> None:
    """Fetch those that are not yet installed, to NLTK's usual folder."""
    from nltk.downloader import Downloader, ErrorMessage, ProgressMessage

    missing = [package.name for package in packages if not package.is_installed()]
    if not missing:
        return
    progress("Contacting NLTK's server", 0)
    downloader = Downloader()
    _fetch_index(downloader)
    for name in missing:
        try:
            for message in downloader.incr_download(name):
                if isinstance(message, ErrorMessage):
                    raise LabError(f"The download of {name} failed. {_reason(message.message)}")
                if isinstance(message, ProgressMessage):
                    progress(f"Downloading {name}", min(message.progress / 100, 1))
        except (OSError, ValueError) as error:
            raise LabError(f"The download of {name} failed. {_reason(error)}") from error


def _fetch_index(downloader: Any) -> None:
    outcomes: SimpleQueue[Exception | None] = SimpleQueue()

    def ask() -> None:
        try:
            downloader.index()
            outcomes.put(None)
        except (OSError, ValueError, SyntaxError) as error:  # The last is a sign-in page.
            outcomes.put(error)

    threading.Thread(target=ask, daemon=True).start()
    try:
        error = outcomes.get(timeout=_PATIENCE)
    except Empty:
        error = TimeoutError(f"No answer came in {_PATIENCE:g} seconds.")
    if error:
        raise LabError(
            f"NLTK's data server can't be reached. {_reason(error)} "
            "The samples and your own files work without it."
        )


def _reason(error: object) -> str:
    """NLTK's own words, on one line."""
    return f"The reason: {' '.join(str(error).replace('*', '').split()).rstrip('.')}."
