"""Each module asks one question of some models."""
