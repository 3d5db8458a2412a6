"""The parts of the word2vec page. `lab` is what each panel is given; each folder is a view."""
