"""Settings -> kernel -> Trainer -> Vectors -> maps, scores and files.

Training is in `settings`, `sampling`, `kernel` and `trainer`. A `run` records a trainer's progress,
and a `player` runs it in the background. The other modules look at the result.
"""

from lmcore.word2vec.analysis.evaluation import Score, evaluate, small_world_key
from lmcore.word2vec.analysis.questions import Questions, parse_questions, read_questions
from lmcore.word2vec.files import load_vectors, save_vectors
from lmcore.word2vec.recording.run import Run
from lmcore.word2vec.settings import PRESETS, TrainingSettings
from lmcore.word2vec.training.probe import LossProbe
from lmcore.word2vec.training.step import Step
from lmcore.word2vec.training.trainer import Trainer, train, warm_up
from lmcore.word2vec.vectors import Vectors

__all__ = [
    "PRESETS",
    "LossProbe",
    "Questions",
    "Run",
    "Score",
    "Step",
    "Trainer",
    "TrainingSettings",
    "Vectors",
    "evaluate",
    "load_vectors",
    "parse_questions",
    "read_questions",
    "save_vectors",
    "small_world_key",
    "train",
    "warm_up",
]
