"""The choices that a refresh runs with."""

from concurrent.futures import Executor
from dataclasses import dataclass
from datetime import date

from reviewdb.progress import Progress, silent


@dataclass(frozen=True)
class RefreshOptions:
    labeller: str = "model"
    estimator: str = "default"
    since: date | None = None
    until: date | None = None
    threads: int | None = None
    executor: Executor | None = None
    progress: Progress = silent
