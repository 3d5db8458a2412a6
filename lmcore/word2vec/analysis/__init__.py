"""What can be asked of any word vectors: scores, maps, bias, and how two spaces differ."""
