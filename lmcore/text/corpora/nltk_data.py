"""NLTK's data packages: whether they are installed, and fetching them when the user asks."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lmcore.errors import LabError
from lmcore.progress import Progress, silent

LOCK = threading.RLock()
"""Held while NLTK first loads something: its lazy loaders are not thread-safe."""

_PATIENCE = 5  # seconds; on a network that swallows requests, NLTK would wait two minutes


@dataclass(frozen=True)
class Package:
    name: str
    folder: str
    megabytes: float  # roughly, to download
    probe: str = ""  # a part that the lab needs, if not the whole

    def is_installed(self) -> bool:
        import nltk

        try:
            # The closing slash lets NLTK look inside a package that is still zipped.
            nltk.data.find(f"{self.folder}/{self.name}/{self.probe}")
        except LookupError:
            return False
        return True


WORDNET = Package("wordnet", "corpora", 11)
TAGGER = Package("averaged_perceptron_tagger_eng", "taggers", 1.5)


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
    if missing := [package for package in packages if not package.is_installed()]:
        raise NotInstalledError(missing)


def download(*packages: Package, progress: Progress = silent) -> None:
    """Fetch those that are not yet installed, to NLTK's usual folder."""
    from nltk.downloader import Downloader, ErrorMessage, ProgressMessage

    missing = [package.name for package in packages if not package.is_installed()]
    if not missing:
        return
    progress("Contacting NLTK's server", 0)
    downloader = Downloader()
    if not _answers(downloader):
        raise LabError(
            "NLTK's data server can't be reached. Check the network and try again. "
            "The samples and your own files work without it."
        )
    for name in missing:
        for message in downloader.incr_download(name):
            if isinstance(message, ErrorMessage):
                raise LabError(f"The download of {name} failed. {message.message}")
            if isinstance(message, ProgressMessage):
                progress(f"Downloading {name}", min(message.progress / 100, 1))


def _answers(downloader: Any) -> bool:
    answered = threading.Event()

    def ask() -> None:
        # A network's sign-in page, sent in place of the index, is a SyntaxError.
        with suppress(OSError, ValueError, SyntaxError):
            downloader.index()
            answered.set()

    thread = threading.Thread(target=ask, daemon=True)
    thread.start()
    thread.join(_PATIENCE)
    return answered.is_set()
