"""Measures the ranking against what else is known, and reproduces the tables of Long et al."""

from dataclasses import replace

import polars as pl

from reviewdb.analysis.ranking.stage import TRIAL, Evidence, score_products
from reviewdb.analysis.ratings import RATINGS, paper
from reviewdb.errors import ReviewdbError
from reviewdb.evaluation.experts import read_experts
from reviewdb.loading.inputs import Source
from reviewdb.progress import Progress
from reviewdb.storage.database import Database


def evaluate(database: Database, experts: Source | None, progress: Progress) -> pl.DataFrame:
    """Rows of `check`, `feature`, `scope`, `products`, `reviewdb`, `stars`, `paper`, `chance`."""
    verdicts = None if experts is None else read_experts(experts)
    latest = database.frame("api/status").row(0, named=True)
    window = {"since": latest["since"], "until": latest["until"]}
    evidence = Evidence(latest["since"], latest["until"])
    own_ratings = database.frame("evaluation/own_ratings", **window)

    # The experts' file comes first, so that a mistake in it is reported at once.
    checks = []
    if verdicts is not None:
        chosen = database.frame("evaluation/expert_products", verdicts=verdicts)
        if chosen.is_empty():
            raise ReviewdbError(
                "None of the experts' products is in the warehouse: give ids or names from the table products."
            )
        progress("Ranking for the experts' check", 0, None)
        checks.append(database.frame("evaluation/experts", chosen=chosen, scores=trial_scores(database, evidence)))
    if not own_ratings.is_empty():
        progress("Ranking without the reviewers' ratings", 0, None)
        pairs = trial_scores(database, replace(evidence, own_ratings=False)).join(
            own_ratings, ["product_id", "feature"]
        )
        checks.append(database.frame("evaluation/spearman", pairs=pairs, check="reviewers' ratings"))
    elif verdicts is None:
        progress("Ranking each half", 0, None)
        halves = (database.frame("evaluation/half", half=half, **window) for half in (0, 1))
        first, second = (trial_scores(database, replace(evidence, held_out=half)) for half in halves)
        pairs = database.frame("evaluation/half_pairs", first_half=first, second_half=second)
        checks.append(database.frame("evaluation/spearman", pairs=pairs, check="split-half stability"))
    return pl.concat(checks).with_columns(pl.col(pl.Float64).round(4) + 0.0)


def trial_scores(database: Database, evidence: Evidence) -> pl.DataFrame:
    """Each method's score for each discussed product and feature, from the same reviews."""
    with TRIAL.open(database) as steps:
        score_products(steps, evidence)
        return database.frame("evaluation/scores")


def paper_tables(database: Database) -> dict[str, pl.DataFrame]:
    """Tables 4 to 6 and Figures 1 and 2 of Long et al. by title; none where too few reviewers rated a feature."""
    with RATINGS.open(database) as steps:
        rated = paper.rated_features(steps, "evaluate a warehouse of fewer products")
        if rated.is_empty():
            return {}
        paper.require_extra("Reproducing Long et al.")
        from reviewdb.analysis.ratings.paper.evidence import gather_evidence
        from reviewdb.evaluation.rating_tables import tables

        return tables(gather_evidence(steps, rated))
