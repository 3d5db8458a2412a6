"""A student's own numbers and code, set beside the lab's."""
