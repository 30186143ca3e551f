"""The default feature ratings."""

import subprocess
import sys
from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import reviewdb
from reviewdb.analysis import ratings
from reviewdb.analysis.ranking import weights

EARLY = "counted.date < '2021-01-01'"


def by_product(frame, feature, column="estimate"):
    return dict(frame.filter(feature=feature).select("product_id", column).iter_rows())


def test_every_review_has_one_row_for_each_feature(rated, truth):
    rated.rows("update internal.counted_reviews set is_copy = true where review_id = 'loved-1'")
    found = rated.database.select("from review_ratings")
    assert len(found) == found.n_unique(["review_id", "feature"]) == 3 * len(truth)
    assert found["estimate"].is_between(1, 5).all()
    assert found.select((pl.col("mentioned") == (pl.col("feature") != "strap")).all()).item()


def test_text_alone_tells_features_and_products_apart(rated):
    found = rated.database.select("from feature_ratings")
    battery, screen = by_product(found, "battery"), by_product(found, "screen")
    assert max(battery["hated"], battery["bright"]) < 3 and min(battery["lasting"], battery["loved"]) > 3.5
    assert battery["lasting"] > screen["lasting"] + 1 and screen["bright"] > battery["bright"] + 1
    assert found.select(pl.col("estimate").is_between("estimate_low", "estimate_high").all()).item()


def test_ratings_are_in_the_order_of_the_ranking(rated):
    rows = rated.database.select("from feature_ratings join rankings using (product_id, feature) order by rank")
    assert rows.filter(feature="battery")["estimate"].is_sorted(descending=True)


def test_stars_move_a_reviews_estimate(rate, truth):
    found = rate(f"rating = if({EARLY}, 1, 5)")[0].join(truth, on="review_id")
    found = found.filter(feature="strap", product_id="lasting")
    one_star, five_stars = found.group_by("date").agg(pl.mean("estimate")).sort("date")["estimate"]
    assert one_star + 1 < five_stars


def test_some_products_own_ratings_calibrate_the_others(rate):
    before = by_product(rate()[1], "battery")
    reviews, products = rate("own_ratings = map {'battery': 1, 'unknown': 5}", "truth.product_id <> 'lasting'")
    assert reviews["own_rating"].drop_nulls().to_list() == [1] * 180
    assert by_product(products, "battery", "own_ratings") == {"lasting": 0, "bright": 60, "loved": 60, "hated": 60}
    assert by_product(products, "battery")["lasting"] < before["lasting"] - 1


def test_a_fully_rated_product_has_its_reviewers_mean_and_about_the_usual_interval(rate, truth):
    found = rate("own_ratings = map {'battery': battery}")[1].filter(product_id="bright", feature="battery")
    given = truth.filter(product_id="bright")["battery"]
    assert found["estimate"].item() == round(given.mean(), 2)
    margin = (found["estimate_high"] - found["estimate_low"]).item() / 2
    variance = truth.group_by("product_id").agg(pl.col("battery").var())["battery"].mean()
    assert margin == pytest.approx(1.645 * (variance / len(given)) ** 0.5, abs=0.02)


def test_one_review_gives_a_wide_interval_and_none_gives_no_rating(rated, rate):
    for table in ("internal.counted_reviews", "opinions"):
        rated.rows(f"delete from {table} where review_id <> 'lasting-0'")
    found = rate()[1]
    assert len(found) == 3 and (found["estimate_high"] - found["estimate_low"]).min() > 1
    for table in ("internal.counted_reviews", "opinions"):
        rated.rows(f"delete from {table}")
    assert [len(each) for each in rate()] == [0, 0]


def test_products_are_rated_on_the_date_window_alone(rated, rate, truth):
    reviews, products = rate(since=date(2021, 1, 1))
    assert len(reviews) == 3 * len(truth)
    rated.rows("delete from internal.counted_reviews where date < '2021-01-01'")
    rated.rows("delete from opinions where review_id not in (select review_id from reviews)")
    assert_frame_equal(products, rate()[1])


def test_the_shipped_weights_fit_the_terms_of_their_features(rated):
    columns = pl.read_parquet(weights.WORDS_FILE).columns[1:]
    general = rated.rows("select min(len(terms)) from internal.review_terms where has_wording")[0][0] - len(columns)
    models = pl.read_ndjson(ratings.REVIEW_WEIGHTS_FILE)
    found = models.select(pl.concat_str("domain", "feature", separator="/").fill_null("general"), "with_stars")
    assert set(found.rows()) == {(name, with_stars) for name in columns for with_stars in (False, True)}
    assert set(models["weights"].list.first().list.len()) == {general, general + len(columns)}


def test_an_unknown_estimator_is_refused_with_the_choices():
    with pytest.raises(reviewdb.ReviewdbError, match="choose from default, svm, bayes-net"):
        ratings.check_estimator("magic")


def test_the_default_imports_nothing_heavy():
    check = "import sys, reviewdb.analysis.ratings; print({'sklearn', 'scipy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout.strip() == "set()"
