"""Paragraphs -> sentences of tokens: the steps, in order."""

from lmcore.progress import Progress, silent, tracked
from lmcore.text.preparation import Preparation
from lmcore.text.tokens.forms import with_forms
from lmcore.text.tokens.markers import space_around_boundaries
from lmcore.text.tokens.sentences import space_after_wide_stops, split_sentences
from lmcore.text.tokens.stream import Stream
from lmcore.text.tokens.words import characters_of, words_of


def tokenize(paragraphs: str, preparation: Preparation, progress: Progress = silent) -> Stream:
    """A row for each sentence of a text that has one paragraph a line."""
    if preparation.pretokenized:
        return with_forms(Stream.from_text(paragraphs), preparation, progress)

    chunks = Stream.from_text(space_after_wide_stops(space_around_boundaries(paragraphs)))
    if preparation.sentences != "punkt":  # Punkt has already put each sentence on a line.
        chunks = split_sentences(chunks, preparation.language)

    types = chunks.types.to_pylist()
    words = tracked(words_of(types, preparation), len(types), "Finding words", progress)
    if preparation.unit == "characters":
        return chunks.expand(characters_of(chunk, preparation) for chunk in words).without_first()
    return with_forms(chunks.expand(words), preparation, progress)
