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

KEYS = ["category", "feature"]
_COUNTING = ("excluded_reviews", "ranked_comparisons", "pairs", "sentence_counts", "tallies", "cells", "evidence_bars")
_MODEL = ("overall_estimates", "feature_estimates", "wordings", "text_estimates", "scores", "market_votes")


@dataclass(frozen=True)
class Evidence:
    """Which of the warehouse's evidence a ranking may see."""

    since: date | None = None
    until: date | None = None
    own_ratings: bool = True
    held_out: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema={"review_id": pl.String}))


def score_products(steps: Steps, evidence: Evidence) -> pl.DataFrame:
    """Make the relations `edges` and `nodes`, and return the ranking by Zhang et al. on the same evidence."""
    trained = {
        "trained_weights": pl.read_ndjson(weights.FEATURES_FILE),
        "trained_domains": weights.trained_domains(),
    }
    steps.run(*_COUNTING, *_MODEL, "edges", **trained, **vars(evidence), **CONSTANTS)
    edges = steps.database.select("from edges")
    nodes, links = graph.numbered(steps.database.select("select * exclude (chance) from market_votes"), edges, KEYS)
    against_market = nodes.select(
        wins=pl.col("praise") + pl.col("prior_praise"), losses=pl.col("complaints") + pl.col("prior_complaints")
    )
    strengths = graph.strengths(against_market, links).round_sig_figs(graph.SIGNIFICANT_FIGURES)
    steps.run("nodes", solved=nodes.drop("graph").with_columns(strengths))

    is_discussed = (pl.col("mentions") > 0) | pl.int_range(pl.len()).is_in(pl.concat(links["node", "other"]).implode())
    nodes, links = graph.numbered(nodes.filter(is_discussed), edges, KEYS)
    scored = nodes.select(
        *KEYS, "product_id", graph.paper_scores(nodes, links).round_sig_figs(graph.SIGNIFICANT_FIGURES)
    )
    return scored.with_columns(rank=pl.col("score").rank("min", descending=True).over(KEYS))


def rank_products(steps: Steps, options: RefreshOptions) -> None:
    """Rank the reviews of the date window, and add the result to the history."""
    window = {"since": options.since, "until": options.until}
    refresh = steps.frame("refreshes", labeller=options.labeller, **window)
    if any(window.values()) and not refresh["reviews"].item():
        raise ReviewdbError("No review has a date in that window: widen --since and --until, or leave them out.")
    steps.clear("edges", "nodes", "estimates", "rankings", "paper_rankings", "feature_stats")
    steps.store("paper_rankings", score_products(steps, Evidence(options.since, options.until)))
    steps.store("rankings", with_rank_intervals(steps.frame("places")).drop("strength", "spread", "shift"))
    steps.store("refreshes", refresh)
    steps.run("estimates", "feature_stats", "ranking_history")


RANKING = Stage(
    name="ranking",
    version=5,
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
        *(*_COUNTING, *_MODEL, "edges", "nodes", "places"),
        *("estimates", "feature_stats", "refreshes", "ranking_history"),
    ),
    frames=("held_out", "trained_weights", "solved"),
    settings=lambda database, options: (options.since, options.until),
    on_calling_thread=True,
    run=rank_products,
)

# The same steps into temporary tables, which hide the stored ones. A read-only warehouse will do.
TRIAL = replace(RANKING, writes=())
