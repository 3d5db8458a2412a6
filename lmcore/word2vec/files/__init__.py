"""Vectors in and out: word2vec's text and binary formats, and the Embedding Projector's pair.

Both word2vec formats start with a line "WORDS DIMENSIONS". Each word is then followed by a space
and its numbers: written out, or as little-endian float32.
"""

from lmcore.word2vec.files.reading import load_vectors
from lmcore.word2vec.files.writing import (
    save_vectors,
    to_binary,
    to_projector_metadata,
    to_projector_vectors,
    to_text,
)

__all__ = [
    "load_vectors",
    "save_vectors",
    "to_binary",
    "to_projector_metadata",
    "to_projector_vectors",
    "to_text",
]
