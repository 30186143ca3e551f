"""The two pRank graphs, solved by igraph. This is the only module that imports it.

Both solvers take many graphs at once: `edges` refers to rows of `nodes` by position, as `node` (the product reviewed)
and `other`.
"""

import warnings

import igraph
import numpy as np
import polars as pl

PAPER_DAMPING = 0.85
# The solver's last digits vary from run to run, and must not break ties.
SIGNIFICANT_FIGURES = 8


def paper_visits(nodes: pl.DataFrame, edges: pl.DataFrame) -> pl.Series:
    """Algorithm 1 of Zhang et al., from `positive` and `negative` counts, as visits for one restart at each node.

    PageRank is linear in its restarts, so a node's score is its share of the visits of its own graph.
    """
    ratio = (pl.col("positive") / pl.col("negative").clip(lower_bound=1)).alias("weight")
    loops = nodes.with_row_index("node").select(ratio, source="node", target="node")
    arcs = pl.concat([loops, edges.select(ratio, source="other", target="node")])
    # One more node has no arcs, so its score is that of one restart.
    scores = _pagerank(arcs, np.ones(len(nodes) + 1), PAPER_DAMPING)
    return pl.Series("visits", scores[:-1] / scores[-1])


def strengths(nodes: pl.DataFrame, edges: pl.DataFrame) -> pl.Series:
    """Bradley-Terry strengths, with the market's at 1, from `wins` and `losses`. A node needs some of each."""
    if nodes.is_empty():
        return pl.Series("strength", [], pl.Float64)
    market = len(nodes)
    to_rivals = pl.concat(
        [
            edges.select(source="other", target="node", weight="wins"),
            edges.select(source="node", target="other", weight="losses"),
        ]
    ).cast({"weight": pl.Float64})
    compared = np.bincount(to_rivals["source"].to_numpy(), to_rivals["weight"].to_numpy(), minlength=market)
    wins, outgoing = nodes["wins"].to_numpy(), nodes["losses"].to_numpy() + compared
    # A restart does what a step to the market does: it goes on to a product, by its wins. So the damping can stand for
    # as much of the losses to the market as every node has, and the walk is still exactly the undamped one.
    damping = max(PAPER_DAMPING, (compared / outgoing).max())
    to_market = pl.DataFrame(
        {"source": np.arange(market), "target": market, "weight": damping * outgoing - compared}, to_rivals.schema
    )
    flow = _pagerank(pl.concat([to_market, to_rivals]), np.append(wins, 0), damping)
    restarts = flow[market] + (1 - damping) * flow[:market].sum()
    return pl.Series("strength", (flow[:market] / outgoing) / (restarts / wins.sum()))


def _pagerank(arcs: pl.DataFrame, restarts: np.ndarray, damping: float) -> np.ndarray:
    arcs = arcs.filter(pl.col("weight") > 0)
    graph = igraph.Graph(
        n=len(restarts), edges=arcs.select("source", "target").cast(pl.Int64).to_numpy(order="c"), directed=True
    )
    weights = arcs["weight"].to_list() or None
    with warnings.catch_warnings():
        # Damping near 1 is unstable where a walk can be trapped. Here every node has an arc to the market.
        warnings.filterwarnings("ignore", "Damping factor is")
        return np.array(graph.personalized_pagerank(damping=damping, reset=restarts.tolist(), weights=weights))


def numbered(nodes: pl.DataFrame, edges: pl.DataFrame, keys: list[str]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Sort and number nodes and edges for the solvers. An edge joins nodes that have its `keys`."""
    nodes = nodes.sort(*keys, "product_id")
    positions = nodes.select(*keys, "product_id").with_row_index("node")
    edges = edges.join(positions, on=[*keys, "product_id"]).join(
        positions.rename({"product_id": "other_id", "node": "other"}), on=[*keys, "other_id"]
    )
    return nodes, edges.sort("node", "other")
