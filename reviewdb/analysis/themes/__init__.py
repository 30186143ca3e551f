"""The specific things that reviewers keep saying."""

from reviewdb.storage.stages import Stage

STAGES: tuple[Stage, ...] = ()
