"""How much text the lab takes at once, in bytes."""

from lmcore.errors import LabError

APP_LIMIT = 50_000_000
SCRIPT_LIMIT = 500_000_000  # for the command line and notebooks


def check_size(size: int, limit: int) -> None:
    if size > limit:
        higher = f", or the command line, which takes {SCRIPT_LIMIT / 1e6:g} MB"
        raise LabError(
            f"The text is past the limit of {limit / 1e6:g} MB, counted after unpacking. "
            f"Use a part of it{higher if limit < SCRIPT_LIMIT else ''}."
        )
