"""How far each rank could be off, by ranking many plausible sets of strengths."""

import numpy as np
import polars as pl

SEED = 2010
COVERAGE = 0.9
# Large graphs get fewer draws, so that the cost stays near linear. Their ranks are smooth, and need fewer.
MOST_DRAWS, FEWEST_DRAWS, VALUES_A_GRAPH = 400, 100, 50_000


def with_rank_intervals(ranked: pl.DataFrame) -> pl.DataFrame:
    """Add `rank_low` and `rank_high` to rows sorted by category and feature.

    A draw is log `strength` plus noise with deviation `spread`. Nobody knows what silent reviewers think, so every
    other draw adds `shift`, as if they agreed with those who spoke.
    """
    centres, spreads, shifts = ranked.select(pl.col("strength").log(), "spread", "shift").cast(pl.Float32).to_numpy().T
    bounds = np.empty((2, len(ranked)), np.int32)
    sizes = ranked.select("category", "feature").to_struct().rle().struct.field("len").to_numpy()
    starts = sizes.cumsum() - sizes
    for size in np.unique(sizes).tolist():
        draws = int(np.clip(VALUES_A_GRAPH // size, FEWEST_DRAWS, MOST_DRAWS))
        # Each graph has the same noise as any of its size, so its intervals do not depend on the other graphs.
        noise = np.random.default_rng(SEED).standard_normal((draws, size), np.float32)
        for start in starts[sizes == size].tolist():
            rows = slice(start, start + size)
            drawn = centres[rows] + spreads[rows] * noise
            drawn[::2] += shifts[rows]
            bounds[:, rows] = _bounds(drawn)
    # A product that is held below the podium can stand below every likely place.
    return ranked.with_columns(
        rank_low=pl.min_horizontal("rank", pl.Series(bounds[0])),
        rank_high=pl.max_horizontal("rank", pl.Series(bounds[1])),
    )


def _bounds(strengths: np.ndarray) -> np.ndarray:
    """Each product's low and high rank, from a row of strengths for each draw."""
    draws, size = strengths.shape
    ranks = np.empty((size, draws), np.int32)
    ranks[np.argsort(-strengths, axis=1), np.arange(draws)[:, None]] = np.arange(1, size + 1)
    ranks.sort()
    tail = round((draws + 1) * (1 - COVERAGE) / 2) - 1
    return ranks[:, [tail, draws - 1 - tail]].T
