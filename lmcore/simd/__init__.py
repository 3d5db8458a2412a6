"""Tiles of floats in the processor's vector registers. Nothing here is about language."""
