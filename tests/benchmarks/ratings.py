"""The error of the estimated ratings, in stars: `python -m tests.benchmarks.ratings FOLDER`, as for rankings.py.

Products with odd numbers have their feature ratings hidden and estimated. In "half rated" the others keep theirs.
"""

import sys

import polars as pl

from reviewdb.training.ratings import HELD_OUT_CITIES
from tests.benchmarks.rankings import HIDE_RATINGS, HIDE_STARS, ranked_after, warehouse

IS_HIDDEN = "coalesce(try_cast(product_id as bigint), md5_number_lower(product_id) % 2) % 2 = 1"
HIDE_HALF = f"{HIDE_RATINGS} where {IS_HIDDEN}"
INPUTS = {
    "no ratings at all": [HIDE_RATINGS, HIDE_STARS],
    "half rated, no stars": [HIDE_HALF, HIDE_STARS],
    "stars only": [HIDE_RATINGS],
    "half rated, with stars": [HIDE_HALF],
}


def errors(reviews, products):
    truth = reviews.group_by("product_id", "feature").agg(pl.col("truth").mean(), pl.len()).filter(pl.col("len") >= 10)
    rows = truth.join(products, ["product_id", "feature"], "left")
    return "a review {:.3f}, a product {:.3f}, in the interval {:.2f}".format(
        (reviews["estimate"].round() - reviews["truth"]).abs().mean(),
        (rows["estimate"].fill_null(3) - rows["truth"]).abs().mean(),
        rows.select(pl.col("truth").is_between("estimate_low", "estimate_high").mean()).item(),
    )


def main(folder, *corpora):
    for name in corpora or ("hotels", "en_opentable", "en_ice_cream"):
        database = warehouse(folder, name)
        truth = database.select(f"""
            select review_id, product_id, category, feature, own_rating as truth, rating
            from internal.own_feature_ratings join internal.domain_reviews using (review_id, product_id)
            where {IS_HIDDEN} and feature <> 'location'""")
        stars = truth.group_by("product_id", "feature").agg(estimate=pl.col("rating").mean())
        stars = stars.with_columns(estimate_low=1.0, estimate_high=5.0)
        print(name, "the stars as they are:", errors(truth.with_columns(estimate="rating"), stars).rpartition(",")[0])
        for title, changes in INPUTS.items():
            with ranked_after(database, *changes):
                estimates = database.select(
                    f"select review_id, feature, estimate from review_ratings where {IS_HIDDEN}"
                )
                products = database.select("from feature_ratings")
            reviews = truth.join(estimates, ["review_id", "feature"])
            print(name, f"{title}:", errors(reviews, products), flush=True)
            if name == "hotels":
                print("  held-out cities:", errors(reviews.filter(pl.col("category").is_in(HELD_OUT_CITIES)), products))


if __name__ == "__main__":
    main(*sys.argv[1:])
