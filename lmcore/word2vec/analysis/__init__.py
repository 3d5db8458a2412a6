"""What can be asked of any word vectors: scores and maps."""
