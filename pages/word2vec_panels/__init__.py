"""The parts of the word2vec page. `desk` holds a session's state; the rest are layout."""
