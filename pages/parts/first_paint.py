def is_on() -> bool:
    return False


def stop_here() -> None:
    pass
