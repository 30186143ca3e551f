"""How far each rank could be off, by ranking many plausible sets of strengths."""

import numpy as np
import polars as pl

SEED = 2010
COVERAGE = 0.9
# Large graphs get fewer draws, so that the cost stays near linear. Their ranks are smooth, and need fewer.
MOST_DRAWS, FEWEST_DRAWS, VALUES_AT_ONCE = 400, 100, 50_000
# Up to this size, comparing every pair is quicker than sorting.
MOST_FOR_PAIRS = 16


def with_rank_intervals(ranked: pl.DataFrame) -> pl.DataFrame:
    """Add `rank_low` and `rank_high` to rows sorted by category and feature.

    A draw is log `strength` plus noise with deviation `spread`. Nobody knows what silent reviewers think, so every
    other draw adds `shift`, as if they agreed with those who spoke.
    """
    centres, spreads, shifts = ranked.select(pl.col("strength").log(), "spread", "shift").cast(pl.Float32).to_numpy().T
    bounds = np.ones((len(ranked), 2), np.int32)
    sizes = ranked.select("category", "feature").to_struct().rle().struct.field("len").to_numpy().astype(int)
    starts = sizes.cumsum() - sizes
    for size in np.unique(sizes[sizes > 1]).tolist():
        draws = int(np.clip(VALUES_AT_ONCE // size, FEWEST_DRAWS, MOST_DRAWS))
        # Each graph has the same noise as any of its size, so its intervals do not depend on the other graphs.
        noise = np.random.default_rng(SEED).standard_normal((draws, size), np.float32).T
        graphs = starts[sizes == size, None] + np.arange(size)
        at_once = max(1, VALUES_AT_ONCE // noise.size)
        for rows in np.split(graphs, range(at_once, len(graphs), at_once)):
            drawn = centres[rows, None] + spreads[rows, None] * noise
            drawn[..., ::2] += shifts[rows, None]
            bounds[rows] = _bounds(drawn)
    # A product that is held below the podium can stand below every likely place.
    return ranked.with_columns(
        rank_low=pl.min_horizontal("rank", pl.Series(bounds[:, 0])),
        rank_high=pl.max_horizontal("rank", pl.Series(bounds[:, 1])),
    )


def _bounds(strengths: np.ndarray) -> np.ndarray:
    """Each product's low and high rank, from strengths by graph, product and draw."""
    _, size, draws = strengths.shape
    if size <= MOST_FOR_PAIRS:
        ranks = 1 + (strengths[:, None] > strengths[:, :, None]).sum(axis=2, dtype=np.int32)
    else:
        ranks = np.empty(strengths.shape, np.int32)
        np.put_along_axis(ranks, np.argsort(-strengths, axis=1), np.arange(1, size + 1)[:, None], axis=1)
    ranks.sort()
    tail = round((draws + 1) * (1 - COVERAGE) / 2) - 1
    return ranks[..., [tail, draws - 1 - tail]]
