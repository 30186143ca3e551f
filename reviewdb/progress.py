"""How long work tells its caller where it is."""

from collections.abc import Callable

# Called with the stage's name, the units done, and the total where it is known.
Progress = Callable[[str, int, int | None], None]


def silent(stage: str, done: int, total: int | None) -> None:
    """Report nothing."""
