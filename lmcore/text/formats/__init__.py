"""A file of any format -> its paragraphs."""
