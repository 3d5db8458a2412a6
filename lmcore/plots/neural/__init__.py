"""Figures of the neural language model."""
