"""Models and results as files in standard formats."""
