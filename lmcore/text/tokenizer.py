"""Paragraphs -> sentences of tokens: the steps, in order."""

from lmcore.progress import Progress, silent
from lmcore.text.preparation import Preparation
from lmcore.text.sentences import space_after_wide_stops, split_sentences
from lmcore.text.stream import Stream
from lmcore.text.words import tokens_of


def tokenize(paragraphs: str, preparation: Preparation, progress: Progress = silent) -> Stream:
    """A row for each sentence of a text that has one paragraph a line."""
    if preparation.pretokenized:
        return Stream.from_text(paragraphs)
    chunks = Stream.from_text(space_after_wide_stops(paragraphs))
    chunks = split_sentences(chunks, preparation.language)
    return chunks.expand(tokens_of(chunks.types.to_pylist(), preparation))
