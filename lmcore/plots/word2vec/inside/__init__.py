"""Figures of how word2vec learns: its pairs, its random draws, and one step of training."""

from lmcore.plots.style import BLUE, PURPLE, VERMILION

TARGET, PULL, PUSH = PURPLE, BLUE, VERMILION
