"""Settings -> kernel -> Trainer -> Vectors -> maps, scores and files."""

from lmcore.word2vec.evaluation import Score, evaluate, small_world_key
from lmcore.word2vec.files import load_vectors, save_vectors
from lmcore.word2vec.questions import Questions, parse_questions, read_questions
from lmcore.word2vec.vectors import Vectors

__all__ = [
    "Questions",
    "Score",
    "Vectors",
    "evaluate",
    "load_vectors",
    "parse_questions",
    "read_questions",
    "save_vectors",
    "small_world_key",
]
