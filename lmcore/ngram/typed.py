"""Words as a user types them."""

from lmcore.errors import LabError
from lmcore.text import Corpus
from lmcore.text.tokens.markers import MARKERS


def typed_words(text: str, corpus: Corpus) -> list[str]:
    """Words prepared as the corpus was. `<s>`, `</s>` and `<unk>` may be typed too."""
    pieces = ([piece] if piece in MARKERS else corpus.prepare(piece) for piece in text.split())
    return [word for words in pieces for word in words]


def typed_sentences(text: str, corpus: Corpus) -> Corpus:
    sentences = corpus.prepare_sentences(text)
    if not sentences:
        raise LabError("There is no word to score in that. Type a sentence.")
    return Corpus.from_sentences(sentences)


def typed_word(text: str, corpus: Corpus) -> str:
    words = typed_words(text, corpus)
    if len(words) != 1:
        raise LabError(f"Type exactly one word to predict: {text!r} makes {len(words)} tokens.")
    return words[0]
