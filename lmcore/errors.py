"""The one exception whose message is meant for users."""


class LabError(Exception):
    """A request that can't be met. The message is plain text: the cause, then what to do."""
