"""Word vectors: three ways to get them, and one set of things to do with them.

`training` predicts, `counting` counts, and `files` reads what others made. Each gives `Vectors`,
which answer queries, and which `analysis` scores, maps, compares and measures for bias.
"""

from lmcore.word2vec.analysis.bias import lean, weat
from lmcore.word2vec.analysis.evaluation import Score, evaluate, small_world_key
from lmcore.word2vec.analysis.question_columns import UnclearKindError
from lmcore.word2vec.analysis.questions import Questions, parse_questions, read_questions
from lmcore.word2vec.analysis.spaces import align
from lmcore.word2vec.answers import Analogy, Match
from lmcore.word2vec.compiling import warm_up
from lmcore.word2vec.counting.counted import count_vectors
from lmcore.word2vec.counting.settings import CountingSettings
from lmcore.word2vec.counting.table import count_table
from lmcore.word2vec.files import load_vectors, save_vectors
from lmcore.word2vec.pretrained import load_pretrained
from lmcore.word2vec.recording.run import Run
from lmcore.word2vec.settings import PRESETS, TrainingSettings
from lmcore.word2vec.training.costs import dot_products_per_pair, memory_needed
from lmcore.word2vec.training.probe import LossProbe
from lmcore.word2vec.training.step import Step
from lmcore.word2vec.training.trainer import Trainer, train
from lmcore.word2vec.vectors import Vectors

__all__ = [
    "PRESETS",
    "Analogy",
    "CountingSettings",
    "LossProbe",
    "Match",
    "Questions",
    "Run",
    "Score",
    "Step",
    "Trainer",
    "TrainingSettings",
    "UnclearKindError",
    "Vectors",
    "align",
    "count_table",
    "count_vectors",
    "dot_products_per_pair",
    "evaluate",
    "lean",
    "load_pretrained",
    "load_vectors",
    "memory_needed",
    "parse_questions",
    "read_questions",
    "save_vectors",
    "small_world_key",
    "train",
    "warm_up",
    "weat",
]
