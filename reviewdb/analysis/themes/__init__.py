"""The specific things that reviewers keep saying, which of them to fix first, and which are new."""

from reviewdb.analysis.themes.alerts import ALERTS, new_alerts
from reviewdb.analysis.themes.stage import PROBLEMS, THEMES

__all__ = ["STAGES", "new_alerts"]

STAGES = (THEMES, PROBLEMS, ALERTS)
