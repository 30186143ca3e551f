"""Measures the ranking against what else is known, beside sorting by stars and the paper's pRank."""

import polars as pl

from reviewdb.analysis.ranking.stage import Evidence, rank
from reviewdb.evaluation.experts import read_experts
from reviewdb.loading.inputs import Source
from reviewdb.progress import Progress
from reviewdb.storage.database import Database


def evaluate(database: Database, experts: Source | None, progress: Progress) -> pl.DataFrame:
    """Rows of `check`, `feature`, `scope`, `products`, `reviewdb`, `stars`, `paper`, `chance`."""
    verdicts = None if experts is None else read_experts(experts)
    latest = database.frame("api/status").row(0, named=True)
    window = {"since": latest["since"], "until": latest["until"]}
    has_own_ratings = database.frame("evaluation/has_own_ratings").item()

    # The experts' file comes first, so that a mistake in it is reported at once.
    checks = []
    if verdicts is not None:
        chosen = database.frame("evaluation/expert_products", verdicts=verdicts)
        progress("Ranking for the experts' check", 0, None)
        checks.append(database.frame("evaluation/experts", chosen=chosen, scores=_scores(database, Evidence(**window))))
    if has_own_ratings:
        progress("Ranking without the reviewers' ratings", 0, None)
        scores = _scores(database, Evidence(**window, own_ratings=False))
        pairs = database.frame("evaluation/own_rating_pairs", scores=scores)
        checks.append(database.frame("evaluation/spearman", pairs=pairs, check="reviewers' ratings"))
    elif verdicts is None:
        progress("Ranking each half", 0, None)
        first, second = (_scores(database, Evidence(**window, half=half)) for half in (0, 1))
        pairs = database.frame("evaluation/half_pairs", first_half=first, second_half=second)
        checks.append(database.frame("evaluation/spearman", pairs=pairs, check="split-half stability"))
    return pl.concat(checks).with_columns(pl.col(pl.Float64).round(4) + 0.0)


def _scores(database: Database, evidence: Evidence) -> pl.DataFrame:
    """Each method's score for each ranked product and feature, from the same reviews."""
    ranked = rank(database, evidence)
    return database.frame("evaluation/scores", ours=ranked.rankings, papers=ranked.paper_rankings)
