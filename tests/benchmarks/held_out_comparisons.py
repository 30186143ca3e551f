"""Do comparisons improve the ranking? `python -m tests.benchmarks.held_out_comparisons FOLDER CORPUS...`

Each fifth of the reviews with comparisons is left out in turn, and its winners are predicted from the rest.
"""

import sys

import numpy as np
import polars as pl

from reviewdb.analysis.ranking.stage import TRIAL, Evidence, score_products
from tests.benchmarks.rankings import warehouse

PREDICTIONS = """
with both_ways as (
    select product_id, feature, strength as with_edges, scores.score as without
    from nodes join scores using (product_id, feature)
)
select
    review_id,
    part.product_id = winner_id as owner_won,
    part.product_id = loser_id as owner_lost,
    (sign(winner.with_edges - loser.with_edges) + 1) / 2 as with_edges,
    (sign(winner.without - loser.without) + 1) / 2 as without
from part
join both_ways as winner on (winner.product_id, winner.feature) = (winner_id, part.feature)
join both_ways as loser on (loser.product_id, loser.feature) = (loser_id, part.feature)
"""


def predictions(database):
    """Each comparison, with 1 where a ranking puts its winner higher, 0 where lower, and a half for a tie."""
    comparisons = database.select("select *, md5_number_lower(review_id) % 5 as fifth from comparisons")
    for part in comparisons.partition_by("fifth"):
        with TRIAL.open(database) as steps:
            score_products(steps, Evidence(held_out=part.select("review_id")))
            rows = database.select(PREDICTIONS, part=part)
        yield rows


def figures(rows):
    """Plain accuracy, and accuracy with owners' wins and losses weighted equally, which owners' bias cannot lift."""
    won, lost = pl.col("owner_won"), pl.col("owner_lost")
    for name, weight in [("plain", pl.lit(1 / len(rows))), ("balanced", (won / won.sum() + lost / lost.sum()) / 2)]:
        weighted = rows.select("review_id", pl.col("with_edges", "without") * weight).group_by("review_id").sum()
        gains = (weighted["with_edges"] - weighted["without"]).to_numpy()
        yield name, weighted["with_edges"].sum(), weighted["without"].sum(), np.sqrt(len(gains)) * gains.std()


def main(folder, *corpora):
    for corpus in corpora:
        rows = pl.concat(predictions(warehouse(folder, corpus)))
        for name, with_edges, without, error in figures(rows):
            print(
                f"{corpus}, {len(rows)} comparisons, {name}: {with_edges:.3f} with edges, {without:.3f} without "
                f"(standard error of the gain {error:.3f})"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
