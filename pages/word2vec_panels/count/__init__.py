"""Vectors by counting, and how close word2vec comes to counting."""
