"""pRank on counts that the caller brings."""

from typing import Any

import polars as pl

from reviewdb.analysis.ranking import graph
from reviewdb.errors import ReviewdbError

_COUNTS = ["positive", "negative"]


def prank(nodes: Any, edges: Any = None, method: str = "prank") -> pl.DataFrame:
    """Rank products from counts, and return `product_id`, `score` and `rank`, best first.

    `nodes` has `product_id`, `positive` and `negative`. `edges` has `product_id` (the one reviewed), `other_id`,
    `positive` and `negative`. Each may be a Polars, pandas or Arrow frame; repeated rows add up.

    `method="prank"` scores by the chance that an opinion of the product is praise, after adding one praise and one
    complaint to each. `method="paper"` is Algorithm 1 of Zhang et al.
    """
    if method not in ("prank", "paper"):
        raise ReviewdbError(f"There is no method {method!r}: choose prank or paper.")
    nodes = _checked(nodes, "nodes", ["product_id"])
    ids = ["product_id", "other_id"]
    edges = nodes.clear().with_columns(other_id="product_id") if edges is None else _checked(edges, "edges", ids)
    edges = edges.select(pl.col(ids).cast(nodes.schema["product_id"]), *_COUNTS)
    if (edges["product_id"] == edges["other_id"]).any():
        raise ReviewdbError("An edge compares a product with itself: count that in nodes instead.")

    only_compared = [edges.select(product_id=column, positive=0.0, negative=0.0) for column in ids]
    nodes = pl.concat([nodes, *only_compared]).group_by("product_id").sum()
    nodes, edges = graph.numbered(nodes, edges.group_by(ids).sum(), [])
    if method == "paper":
        visits = graph.paper_visits(nodes, edges)
        score = visits / visits.sum()
    else:
        strength = graph.strengths(
            nodes.select(wins=pl.col("positive") + 1, losses=pl.col("negative") + 1),
            edges.rename({"positive": "wins", "negative": "losses"}),
        )
        score = strength / (1 + strength)
    return (
        nodes.select("product_id", score=score.round_sig_figs(graph.SIGNIFICANT_FIGURES))
        .with_columns(rank=pl.col("score").rank("min", descending=True).cast(pl.Int32))
        .sort("rank", "product_id")
    )


def _checked(given: Any, name: str, ids: list[str]) -> pl.DataFrame:
    frame = pl.DataFrame(given)
    if missing := [column for column in ids + _COUNTS if column not in frame.columns]:
        raise ReviewdbError(f"{name} has no column {', '.join(missing)}: it needs {', '.join(ids + _COUNTS)}.")
    frame = frame.select(*ids, pl.col(_COUNTS).cast(pl.Float64, strict=False))
    is_count = pl.col(_COUNTS).is_finite() & (pl.col(_COUNTS) >= 0)
    if frame.null_count().sum_horizontal().item() or not frame.select(pl.all_horizontal(is_count).all()).item():
        raise ReviewdbError(f"Every row of {name} needs its ids, and counts that are numbers of at least 0.")
    return frame
