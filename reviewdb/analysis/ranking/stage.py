"""The ranking stage: SQL counts the evidence, igraph solves the graphs, SQL stores the answer."""

from dataclasses import asdict, dataclass
from datetime import date

import polars as pl

from reviewdb.analysis.ranking import graph
from reviewdb.analysis.ranking.intervals import with_rank_intervals
from reviewdb.analysis.ratings.weights import USUAL_RATING, feature_columns
from reviewdb.errors import ReviewdbError
from reviewdb.storage.database import Database

KEYS = ["category", "feature"]
# A top place has to be earned with evidence. A product with no reviews scores this many standard errors below its
# estimate; one with FADING_REVIEWS, half as many.
CAUTION, FADING_REVIEWS = 1.5, 12


@dataclass(frozen=True)
class Evidence:
    """Which of the warehouse's evidence a ranking may see."""

    since: date | None = None
    until: date | None = None
    own_ratings: bool = True
    # 0 or 1: one half of each product's reviews.
    half: int | None = None
    # From 0 to 4: leave out that fifth of the reviews that hold comparisons.
    held_out_fifth: int | None = None
    comparisons: bool = True


@dataclass(frozen=True)
class Ranked:
    nodes: pl.DataFrame
    edges: pl.DataFrame
    rankings: pl.DataFrame
    paper_rankings: pl.DataFrame


def rank(database: Database, evidence: Evidence) -> Ranked:
    """Rank every category on every feature. It writes only temporary tables, so a read-only warehouse will do."""
    database.run("stages/ranking/selection", **asdict(evidence))
    database.run("stages/ranking/votes", own_ratings=evidence.own_ratings, usual_rating=USUAL_RATING)
    database.run("stages/ranking/counts", word_columns=feature_columns())
    edges = database.frame("stages/ranking/edges")
    overall = _solve(database, edges, standings=None)
    nodes = pl.concat([overall, _solve(database, edges, standings=overall)])

    discussed, links = graph.numbered(nodes.filter(pl.col("mentions") > 0), edges, KEYS)
    place = pl.col("score").rank("min", descending=True).over("graph").cast(pl.Int32)
    rankings = with_rank_intervals(discussed.with_columns(rank=place))
    paper_scores = graph.paper_scores(discussed, links).round_sig_figs(graph.SIGNIFICANT_FIGURES)
    return Ranked(nodes, edges, rankings, discussed.with_columns(score=paper_scores).with_columns(rank=place))


def rank_products(database: Database, labeller: str, since: date | None, until: date | None) -> None:
    """Rank the reviews of a date window, and store the result with its history."""
    ranked = rank(database, Evidence(since, until))
    if (since or until) and not database.frame("stages/ranking/reviews_ranked").item():
        raise ReviewdbError("No review has a date in that window: widen --since and --until, or leave them out.")
    results = {f"new_{name}": frame for name, frame in vars(ranked).items()}
    database.run("stages/ranking/store", labeller=labeller, since=since, until=until, **results)
    database.run("stages/ranking/feature_stats")


_NO_STANDINGS = pl.DataFrame(schema={"product_id": pl.String, "strength": pl.Float64, "spread": pl.Float64})


def _solve(database: Database, edges: pl.DataFrame, standings: pl.DataFrame | None) -> pl.DataFrame:
    """The nodes of every feature, started from the overall `standings`; without them, the overall nodes."""
    overall = standings is None
    database.run("stages/ranking/starts", overall=overall, standings=_NO_STANDINGS if overall else standings)
    nodes, edges = graph.numbered(database.frame("stages/ranking/priors", overall=overall), edges, KEYS)
    against_market = nodes.select(
        wins=pl.col("praise") + pl.col("prior_praise"), losses=pl.col("complaints") + pl.col("prior_complaints")
    )
    nodes = nodes.with_columns(graph.strengths(against_market, edges).round_sig_figs(graph.SIGNIFICANT_FIGURES))
    doubt = CAUTION * pl.col("spread") / (1 + (pl.col("reviews") / FADING_REVIEWS) ** 2)
    cautious = pl.col("strength") * (-doubt).exp()
    return nodes.with_columns(score=(cautious / (1 + cautious)).round(6))
