"""What can be asked of any vectors: queries, maps and bias."""
