"""Figures of n-gram models."""
