"""Which smoother predicts best: the perplexities, the heatmaps, and their working."""
