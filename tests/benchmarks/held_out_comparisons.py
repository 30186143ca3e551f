"""Do comparisons improve the ranking? usage: python held_out_comparisons.py WAREHOUSE...

Each fifth of the reviews with comparisons is left out in turn, and its winners are predicted from the rest.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from reviewdb.analysis.ranking.stage import Evidence, rank
from reviewdb.storage.file import WarehouseFile


def predictions(database):
    """Each comparison, with 1 where a ranking puts its winner higher, 0 where lower, and a half for a tie."""
    held_out = database.connection.sql("select *, internal.fifth_of(review_id) as fifth from comparisons").pl()
    parts = []
    for (fifth,), part in held_out.group_by("fifth"):
        for name, uses_edges in [("with_edges", True), ("without", False)]:
            nodes = rank(database, Evidence(held_out_fifth=fifth, comparisons=uses_edges)).nodes
            for side in ("winner", "loser"):
                scores = nodes.select("feature", **{f"{side}_id": "product_id", side: "score"})
                part = part.join(scores, on=["feature", f"{side}_id"], how="left")
            right = ((pl.col("winner") - pl.col("loser")).sign().fill_null(0) + 1) / 2
            part = part.with_columns(right.alias(name)).drop("winner", "loser")
        parts.append(part)
    return pl.concat(parts)


def figures(rows):
    """Plain accuracy, and accuracy with owners' wins and losses weighted equally, which owners' bias cannot lift."""
    owner_won, owner_lost = (pl.col("product_id") == pl.col(side) for side in ("winner_id", "loser_id"))
    even = owner_won / (2 * owner_won.sum()) + owner_lost / (2 * owner_lost.sum())
    for name, weight in [("plain", pl.lit(1 / len(rows))), ("balanced", even)]:
        weighted = rows.select("review_id", pl.col("with_edges", "without") * weight).group_by("review_id").sum()
        gains = (weighted["with_edges"] - weighted["without"]).to_numpy()
        yield name, weighted["with_edges"].sum(), weighted["without"].sum(), np.sqrt(len(gains)) * gains.std()


if __name__ == "__main__":
    for path in sys.argv[1:]:
        with WarehouseFile(Path(path)).reading() as database:
            rows = predictions(database)
        for name, with_edges, without, error in figures(rows):
            print(
                f"{path}, {len(rows)} comparisons, {name}: {with_edges:.3f} with edges, {without:.3f} without "
                f"(standard error of the gain {error:.3f})"
            )
