"""Text as it lies in a file or on a page -> one paragraph a line."""
