"""Vectors by counting: a `table` of `counts`, its `weighting`, and its `svd`."""
