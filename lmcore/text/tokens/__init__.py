"""Paragraphs -> sentences of tokens."""
