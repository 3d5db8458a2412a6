"""The models at work on what a student types."""
