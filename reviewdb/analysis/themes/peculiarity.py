"""Finds where a pattern stands out: in one product, or as a burst in one version of it or in the last two weeks."""

from typing import Any

import numpy as np
import polars as pl

from reviewdb.analysis.themes.clauses import pattern_key
from reviewdb.analysis.themes.terms import NEGATED
from reviewdb.analysis.themes.usage import Usage

# A complaint stands out from this log-likelihood ratio. In a product it needs this much of one for each review too.
PECULIAR, FOR_EACH_REVIEW = 24, 0.55
# A burst needs less, since it only makes a theme, and an alert on that has its own test.
BURST, FEWEST_IN_BURST = 18, 4
# Clauses of praise for each that complains.
LEAST_PRAISE = 0.2
GROUPS = ["product_no", "version_no", "is_latest"]


def standing_out(
    patterns: pl.DataFrame, uses: pl.DataFrame, usage: Usage, side: int
) -> tuple[pl.DataFrame, np.ndarray]:
    """A row for each pattern, and whether each use is in a burst. A use has its pattern's `row`, and the GROUPS."""
    clauses = usage.clauses
    sizes = clauses.words.sentences.select(GROUPS)[clauses.sentence_of[clauses.sides == side]].group_by(GROUPS).len()
    # "Can't sign in" and "sign-in error" are one burst.
    stems = pattern_key(patterns["one"].to_numpy() & ~NEGATED, patterns["other"].to_numpy() & ~NEGATED)
    by_stem, in_burst = uses.with_columns(row=stems[uses["row"]]).with_row_index(), np.zeros(len(uses), bool)
    for part in (each for each in GROUPS[1:] if side < 0 and sizes[each].n_unique() > 1):
        cells = _excess(by_stem, sizes, ["product_no", part])
        bursts = cells.filter(pl.col("peculiarity") >= BURST, pl.col("count") >= FEWEST_IN_BURST)
        in_burst[by_stem.join(bursts, on=["row", "product_no", part], how="semi")["index"]] = True
    is_burst = pl.col("burst_reviews") > 1
    is_peculiar = pl.col("peculiarity") >= (FOR_EACH_REVIEW * pl.col("reviews")).clip(PECULIAR)
    # Of a product that is hardly praised, even the words for what it is would look like its faults.
    products = clauses.words.sentences["product_no"].to_numpy()[clauses.sentence_of]
    leanings = np.bincount(products, LEAST_PRAISE * (clauses.sides < 0) - (clauses.sides > 0))
    is_peculiar &= ~pl.col("product_no").is_in(np.flatnonzero(leanings > 0).tolist())
    return (
        _excess(uses.with_columns(in_burst=in_burst), sizes, ["product_no"], "in_burst", "is_recent")
        .sort("row", pl.col("in_burst") > 1, "peculiarity", "count", "product_no")
        .group_by("row", maintain_order=True)
        .agg(
            pl.col("product_no", "peculiarity").last(),
            reviews=pl.col("count").sum(),
            most_in_one=pl.col("count").max(),
            burst_reviews=pl.col("in_burst").sum().cast(pl.Int64),
            recent=pl.col("is_recent").sum() / pl.col("count").sum(),
        )
        .with_columns(is_burst=is_burst, is_peculiar=is_burst | is_peculiar & (side < 0))
        .drop("row")
    ), in_burst


def _excess(uses: pl.DataFrame, sizes: pl.DataFrame, keys: list[str], *summed: str) -> pl.DataFrame:
    """Each `row`'s `count` in each group, set against the groups that differ from it only in the last key."""
    sizes = sizes.group_by(keys).agg(size=pl.col("len").sum().cast(pl.Int64))
    sizes = sizes.with_columns(rest=pl.col("size").sum().over(pl.lit(0), *keys[:-1]) - pl.col("size"))
    count, expected = pl.col("count"), pl.col("expected")
    elsewhere = count.sum().over("row", *keys[:-1]) - count
    # Against one or two rivals, any word for what a product is would stand out.
    stands_out = (count >= 2.5 * expected) & (2 * pl.col("size") <= pl.col("rest"))
    return (
        uses.group_by("row", *keys)
        .agg(*(pl.col(name).sum() for name in summed), count=pl.len().cast(pl.Int64))
        .join(sizes, on=keys)
        .with_columns(expected=pl.col("size") * (elsewhere + 1) / (pl.col("rest") + 1))
        .with_columns(peculiarity=likelihood_ratio(count, expected).clip(0) * stands_out)
    )


def likelihood_ratio(counts: Any, expected: Any) -> Any:
    """Of Poisson counts, as arrays or as Polars expressions."""
    return 2 * (counts * np.log(counts / expected) - counts + expected)
