"""Figures of word vectors and their training."""
