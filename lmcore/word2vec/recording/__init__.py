"""A training run that records its losses and its map, frame by frame."""
