"""How word2vec learns, from a sentence's pairs to one step of training."""
