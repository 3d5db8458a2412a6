"""Files -> text -> sentences -> Corpus."""

from lmcore.text.corpus import Corpus
from lmcore.text.preparation import Preparation
from lmcore.text.vocabulary import Vocabulary

__all__ = ["Corpus", "Preparation", "Vocabulary"]
