"""Table 3 of Long et al.: `python -m tests.benchmarks.ratings_selection FOLDER/hotels.duckdb`, as rankings.py builds.

ratings_sample.csv has the 40 reviews with the lowest MD5 of their id in each of three cities. It is model-labelled,
from the texts alone: 1 where a review covers a feature comprehensively, at most eight a city and feature.
"""

import sys
from pathlib import Path

import polars as pl

import reviewdb

ORDERS = """
with mentions as (
    select review_id, feature, count(*) as sentences from opinions group by all
)
select review_id, category, feature, information, sentences, length(text) as characters
from reviews
join products using (product_id)
join category_domains using (category)
join features using (domain)
left join (select review_id, feature, information from comprehensiveness) using (review_id, feature)
left join mentions using (review_id, feature)
where list_contains($ids, review_id)
"""


def best_cuts(rows, order):
    """Precision, recall and F-score at the cut of each city's and feature's ranking that has the best F-score."""
    group = ["category", "feature"]
    found = pl.col("label").cum_sum().over(group)
    cuts = (
        rows.sort(order, "review_id", descending=[True, False], nulls_last=True)
        .with_columns(
            precision=found / pl.col("label").cum_count().over(group), recall=found / pl.col("label").sum().over(group)
        )
        .with_columns(f_score=(2 / (1 / pl.col("precision") + 1 / pl.col("recall"))))
    )
    best = cuts.group_by(group).agg(pl.col("precision", "recall", "f_score").get(pl.col("f_score").arg_max()))
    return best.sort(group)


if __name__ == "__main__":
    labels = pl.read_csv(Path(__file__).with_name("ratings_sample.csv"))
    rows = reviewdb.open(sys.argv[1]).sql(ORDERS, {"ids": labels["review_id"].to_list()})
    labels = labels.unpivot(index="review_id", variable_name="feature", value_name="label")
    rows = rows.join(labels, on=["review_id", "feature"])
    with pl.Config(tbl_rows=-1, float_precision=3, tbl_formatting="MARKDOWN"):
        # Among one set of reviews, the least distance is the most information.
        print(best_cuts(rows, "information"))
        for order in ("information", "sentences", "characters"):
            print(order, best_cuts(rows, order).select("precision", "recall", "f_score").mean())
