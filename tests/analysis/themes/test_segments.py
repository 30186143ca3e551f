from datetime import date, timedelta

import duckdb
import numpy as np
import polars as pl
import pytest

import reviewdb


def fill(warehouse, reviews):
    """Each review votes on the battery with its `share`, unless that is null."""
    warehouse.database.execute(
        """
        insert into products by name select 'p' as product_id, 'Phone' as name, 'all' as category;
        insert into internal.labelled_texts by name select 1 as text_no, 'en' as language;
        insert into internal.counted_reviews by name
        select review_id, 'p' as product_id, 'p' as listing_id, 1 as text_no, date, map {'size': size} as kept
        from given;
        insert into votes by name
        select review_id, 'p' as product_id, 'battery' as feature, share, share as text_share, 1 as weight
        from given where share is not null
        """,
        given=reviews.with_row_index("review_id"),
    )


def reviews_of(rng, sizes, complaint_rates):
    draws = rng.random(len(sizes))
    shares = np.where(draws < complaint_rates, 0, np.where(draws > 0.7, 1, np.nan))
    dates = [date(2025, 1, 1) + timedelta(int(days)) for days in rng.integers(0, 365, len(sizes))]
    return pl.DataFrame({"size": sizes, "share": shares, "date": dates}).fill_nan(None)


def test_only_the_segment_that_is_the_problem_differs(empty):
    rng = np.random.default_rng(0)
    sizes = rng.integers(30, 50, 2000).astype(str)
    reviews = reviews_of(rng, sizes, np.where(sizes == "44", 0.4, 0.1))
    fill(empty, reviews)
    found = empty.database.select("from by_segment('Phone', 'Size')")
    counts = reviews.group_by("size").agg(
        pl.len(), praise=(pl.col("share") == 1).sum(), bad=(pl.col("share") == 0).sum()
    )
    assert found.select("value", "reviews", "praise", "complaints").rows() == counts.sort("size").rows()
    assert found.filter("differs")["value"].to_list() == ["44"]
    with pytest.raises(duckdb.Error, match="choose from language, size"):
        empty.rows("from by_segment('Phone', 'colour')")


def test_trend_notices_more_complaints_at_the_same_share(empty):
    rng = np.random.default_rng(1)
    steady, rush = (reviews_of(rng, ["a"] * size, 0.3) for size in (1200, 400))
    fill(empty, pl.concat([steady, rush.with_columns(date=date(2025, 10, 9))]))
    empty.rows("create view dated as select 1 as series, * from votes join internal.counted_reviews using (review_id)")
    found = empty.database.select("from internal.trend_of('dated', 'month')")
    assert found["shift"].count() == 0
    assert found.filter("complaint_jump")["period_start"].to_list() == [date(2025, 10, 1)]


def test_trend_flags_a_real_fall_and_seldom_noise(empty):
    rng = np.random.default_rng(0)
    days = pl.DataFrame({"series": range(31)}).join(pl.DataFrame({"day": range(730)}), how="cross")
    chances = np.where((days["series"] == 0) & (days["day"] >= 365), 0.2, 0.8)
    dated = days.with_columns(
        date=date(2025, 1, 1) + pl.duration(days="day"), share=1.0 * (rng.random(len(days)) < chances), weight=1
    )
    shifts = empty.database.select("from internal.trend_of('dated', 'month') where shift is not null", dated=dated)
    assert shifts.filter(series=0).sort("period_start").select("period_start", "shift").row(0) == (
        date(2026, 1, 1),
        "down",
    )
    assert shifts.filter(pl.col("series") > 0)["series"].n_unique() <= 4


def test_the_demos_fault_lies_in_one_version_and_its_last_months(demo_file):
    warehouse = reviewdb.open(demo_file)
    fault = warehouse.problems("Q6").row(0, named=True)
    segments = warehouse.sql(f"from theme_segments({fault['theme_id']}, 'Q6') where dimension = 'version'")
    assert segments.filter("differs", pl.col("share") > pl.col("share_elsewhere"))["value"].to_list() == ["2.0"]
    timeline = warehouse.sql(f"from theme_timeline({fault['theme_id']}, 'Q6')")
    assert timeline.filter(pl.col("period_start") >= date(2026, 11, 1))["reviews"].sum() >= fault["reviews"] - 1
    assert set(warehouse.segments("Q6", "version")["value"]) == {"1.0", "1.1", "2.0"}
