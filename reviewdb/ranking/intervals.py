"""How far each rank could be off, by ranking many plausible sets of strengths."""

import numpy as np
import polars as pl

SEED = 2010
COVERAGE = 0.9
# Large graphs get fewer draws, so that the cost stays near linear. Their ranks are smooth, and need fewer.
MOST_DRAWS, FEWEST_DRAWS, VALUES_A_GRAPH = 1000, 100, 200_000


def with_rank_intervals(ranked: pl.DataFrame) -> pl.DataFrame:
    """Add `rank_low` and `rank_high` to nodes that are sorted by `graph` and have `strength`, `spread` and `rank`."""
    centres, spreads = ranked["strength"].log().to_numpy(), ranked["spread"].to_numpy()
    bounds = np.empty((2, len(ranked)), np.int32)
    start = 0
    for size in ranked["graph"].rle().struct.field("len"):
        rows = slice(start, start + size)
        bounds[:, rows] = _bounds(centres[rows], spreads[rows])
        start += size
    # The rank is cautious, so a product with little evidence can stand below every likely place.
    return ranked.with_columns(
        rank_low=pl.min_horizontal("rank", pl.Series(bounds[0])),
        rank_high=pl.max_horizontal("rank", pl.Series(bounds[1])),
    )


def _bounds(centres: np.ndarray, spreads: np.ndarray) -> np.ndarray:
    size = len(centres)
    draws = int(np.clip(VALUES_A_GRAPH // size, FEWEST_DRAWS, MOST_DRAWS))
    # Each graph starts from the same seed, so its intervals do not depend on the other graphs.
    noise = np.random.default_rng(SEED).standard_normal((draws, size), np.float32)
    order = np.argsort(-(centres.astype(np.float32) + spreads.astype(np.float32) * noise), axis=1)
    ranks = np.empty((draws, size), np.int32)
    np.put_along_axis(ranks, order, np.arange(1, size + 1, dtype=np.int32)[None], axis=1)
    ranks.sort(axis=0)
    tail = round((draws + 1) * (1 - COVERAGE) / 2) - 1
    return ranks[[tail, draws - 1 - tail]]
