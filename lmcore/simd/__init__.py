"""Tiles of floats in the processor's vector registers. Nothing here is about language."""

LANES = 16  # floats in a tile's row: a cache line
GROUP = 6  # rows in a full tile: their running totals fill 12 of AVX2's 16 registers
