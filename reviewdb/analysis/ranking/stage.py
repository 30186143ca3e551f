"""The ranking stage: SQL fits the model, igraph adds the comparisons, and SQL places the products."""

from dataclasses import dataclass, field, replace
from datetime import date

import polars as pl

from reviewdb.analysis.ranking import graph, weights
from reviewdb.analysis.ranking.constants import CONSTANTS
from reviewdb.analysis.ranking.intervals import with_rank_intervals
from reviewdb.analysis.ranking.votes import REVIEWS
from reviewdb.errors import ReviewdbError
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps

# Intervals are drawn outside DuckDB's memory limit.
RANKS_IN_BATCH = 500_000
_COUNTING = ("excluded_reviews", "ranked_comparisons", "pairs", "sentence_counts", "tallies", "cells", "evidence_bars")
_MODEL = ("overall_estimates", "feature_estimates", "wordings", "text_estimates", "scores", "market_votes")


@dataclass(frozen=True)
class Evidence:
    """Which of the warehouse's evidence a ranking may see."""

    since: date | None = None
    until: date | None = None
    own_ratings: bool = True
    held_out: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema={"review_id": pl.String}))


def score_products(steps: Steps, evidence: Evidence) -> None:
    """Make the relations `edges` and `nodes`, and `paper_rankings` on the same evidence."""
    trained = {
        "trained_weights": pl.read_ndjson(weights.FEATURES_FILE),
        "trained_domains": weights.trained_domains(),
    }
    steps.run(*_COUNTING, *_MODEL, "edges", **trained, **vars(evidence), **CONSTANTS)
    nodes, edges = graph.numbered(steps.frame("compared_nodes"), steps.database.select("from edges"), ["feature"])
    solved = nodes.select("feature", "product_id", graph.strengths(nodes, edges), graph.paper_visits(nodes, edges))
    solved = solved.with_columns(pl.col(pl.Float64).round_sig_figs(graph.SIGNIFICANT_FIGURES))
    steps.run("nodes", "paper_rankings", solved=solved, damping=graph.PAPER_DAMPING)


def rank_products(steps: Steps, options: RefreshOptions) -> None:
    """Rank the reviews of the date window, and add the result to the history."""
    window = {"since": options.since, "until": options.until}
    refresh = steps.frame("refreshes", labeller=options.labeller, **window)
    if any(window.values()) and not refresh["reviews"].item():
        raise ReviewdbError("No review has a date in that window: widen --since and --until, or leave them out.")
    steps.clear("edges", "nodes", "estimates", "rankings", "paper_rankings", "feature_stats")
    score_products(steps, Evidence(options.since, options.until))
    steps.run("places")
    for batch in steps.frame("batches", ranks_in_batch=RANKS_IN_BATCH).partition_by("batch", include_key=False):
        ranked = with_rank_intervals(steps.frame("batch_places", batch=batch))
        steps.store("rankings", ranked.drop("strength", "spread", "shift"))
    steps.store("refreshes", refresh)
    steps.run("estimates", "feature_stats", "ranking_history")


RANKING = Stage(
    name="ranking",
    version=6,
    title="Ranking",
    reads=(
        *REVIEWS,
        *("features", "opinions", "comparisons", "votes", "misfits", "internal.word_scores", "internal.sentences"),
    ),
    writes=(
        *("edges", "nodes", "internal.estimates", "rankings", "paper_rankings"),
        *("feature_stats", "refreshes", "ranking_history"),
    ),
    steps=(
        *(*_COUNTING, *_MODEL, "edges", "compared_nodes", "nodes", "paper_rankings"),
        *("places", "batches", "batch_places", "estimates", "feature_stats", "refreshes", "ranking_history"),
    ),
    frames=("held_out", "trained_weights", "solved", "batch"),
    settings=lambda database, options: (options.since, options.until),
    on_calling_thread=True,
    run=rank_products,
)

# The same steps into temporary tables, which hide the stored ones. A read-only warehouse will do.
TRIAL = replace(RANKING, writes=())
