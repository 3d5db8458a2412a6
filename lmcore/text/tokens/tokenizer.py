"""Paragraphs -> sentences of tokens: the steps, in order."""

from collections.abc import Container

import pyarrow.compute as pc

from lmcore.arrays import Flags
from lmcore.progress import Progress, silent, tracked
from lmcore.text.preparation import Preparation
from lmcore.text.tokens.forms import with_forms
from lmcore.text.tokens.limits import LONGEST_TOKEN, most_types, too_long
from lmcore.text.tokens.markers import space_around_boundaries
from lmcore.text.tokens.sentences import space_after_wide_stops, split_sentences
from lmcore.text.tokens.stream import Stream
from lmcore.text.tokens.words import characters_of, words_of


def tokenize(
    paragraphs: str,
    preparation: Preparation,
    progress: Progress = silent,
    whole_lines: Flags | None = None,
    known: Container[str] = (),
) -> Stream:
    """A row for each sentence of a text that has one paragraph a line.

    `whole_lines` is true for each line that is known to be exactly one sentence. A chunk that
    is one of the `known` words is not split again.
    """
    if preparation.pretokenized:
        return with_forms(_checked(Stream.from_text(paragraphs)), preparation, progress)

    chunks = Stream.from_text(space_after_wide_stops(space_around_boundaries(paragraphs)))
    chunks = split_sentences(chunks, preparation.language, whole_lines)

    types = chunks.types.to_pylist()
    words = tracked(words_of(types, preparation, known), len(types), "Finding words", progress)
    limit = most_types(len(paragraphs))
    if preparation.unit == "characters":
        characters = (characters_of(chunk, preparation) for chunk in words)
        return _checked(chunks.expand(characters, limit).without_first())
    return with_forms(_checked(chunks.expand(words, limit)), preparation, progress)


def _checked(tokens: Stream) -> Stream:
    overlong = tokens.types.filter(pc.greater(pc.utf8_length(tokens.types), LONGEST_TOKEN))
    if len(overlong):
        raise too_long(overlong[0].as_py(), f"{LONGEST_TOKEN:,} characters")
    return tokens
