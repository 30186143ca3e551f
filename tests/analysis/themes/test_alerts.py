import json
import math
from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest
from scipy.stats import hypergeom

from reviewdb.analysis.themes import new_alerts
from reviewdb.analysis.themes.alerts import ALERTS
from reviewdb.labelling import stage as labelling

TODAY = date(2025, 12, 31)
SENTENCE = "It crashes, so write to me@example.com"


def year_of_reviews(rng, size=1500, product="app", themes=3):
    """Each theme is in a twentieth of the reviews, whatever the date and the version."""
    return pl.DataFrame(
        {
            "product_id": product,
            "date": [TODAY - timedelta(int(days)) for days in rng.integers(0, 365, size)],
            "version": rng.choice(["1", "2", "3", "4"], size),
            "themes": pl.Series([np.flatnonzero(row).tolist() for row in rng.random((size, themes)) < 0.05]),
        }
    )


def burst(themes, size=20, days_ago=3, version=None):
    dates = [TODAY - timedelta(days_ago - each % 3) for each in range(size)]
    versions = [version or "1234"[each % 4] for each in range(size)]
    return pl.DataFrame({"product_id": "app", "date": dates, "version": versions, "themes": [themes] * size})


def raise_alerts(warehouse, *parts, **options):
    """Every review has the same sentence."""
    rows = pl.concat(parts, how="vertical_relaxed").with_row_index("review_id")
    for table in ("products", "themes", "theme_mentions", "internal.counted_reviews"):
        warehouse.rows(f"delete from {table}")
    if not warehouse.rows("from internal.texts"):
        warehouse.insert("internal.texts", [{"text_no": 1, "text_hash": 1, "text": SENTENCE}])
        warehouse.run(labelling.STAGE)
    warehouse.database.execute(
        """
        insert into products by name select distinct product_id, product_id as name, 'all' as category from given;
        insert into internal.counted_reviews by name
        select review_id, product_id, product_id as listing_id, 1 as text_no, date, map {'version': version} as kept
        from given;
        insert into theme_mentions
        select unnest(themes), review_id, product_id, (select sentence_no from internal.sentences), 0, 2, 1, date, true
        from given;
        insert into themes select range, 'all', null, -1, 'theme ' || range, false, false, 1, 1 from range(30)
        """,
        given=rows,
    )
    warehouse.run(ALERTS, **options)
    return warehouse.database.select("from alerts")


@pytest.fixture
def usual():
    return year_of_reviews(np.random.default_rng(0))


def test_the_tail_bounds_fishers_exact_test_closely(empty):
    rng = np.random.default_rng(1)
    for _ in range(60):
        all_size = int(rng.integers(20, 3000))
        size, all_hits = (int(each) for each in rng.integers(1, all_size // 2, 2))
        hits = int(rng.integers(0, min(size, all_hits) + 1))
        exact = hypergeom.logsf(hits - 1, all_size, all_hits, size)
        [(bound,)] = empty.rows("select internal.log_tail(?, ?, ?, ?)", hits, size, all_hits, all_size)
        assert bound >= exact - 1e-6
        assert exact > math.log(0.01) or bound < exact + 0.2


@pytest.mark.parametrize("theme", [1, 29], ids=["an old theme", "a theme never seen before"])
def test_a_burst_has_its_start_count_expected_count_and_quotes(empty, usual, theme):
    [alert] = raise_alerts(empty, usual, burst([theme])).to_dicts()
    assert (alert["theme_id"], alert["segment"]) == (theme, None)
    assert 3 <= (TODAY - alert["started"]).days <= 5
    both = pl.concat([usual, burst([theme])]).with_columns(has=pl.col("themes").list.contains(theme))
    since, before = (
        both.filter(each) for each in (pl.col("date") >= alert["started"], pl.col("date") < alert["started"])
    )
    assert alert["reviews"] == since["has"].sum()
    assert alert["expected"] == pytest.approx(len(since) * before["has"].mean(), abs=0.01)
    assert alert["quotes"] == ["It crashes, so write to " + "•" * 14] * 3


def test_neither_chance_nor_a_busy_week_raises_one(empty):
    rng = np.random.default_rng(2)
    products = [year_of_reviews(rng, 400, f"p{each}", themes=20) for each in range(25)]
    busy = year_of_reviews(rng, 1000, "p0", themes=20).with_columns(date=TODAY)
    assert raise_alerts(empty, *products, busy).is_empty()


def test_a_fault_of_one_version_names_it(empty, usual):
    faulty = usual.head(40).with_columns(version=pl.lit("7.2"), themes=[2])
    assert raise_alerts(empty, usual, faulty).select("theme_id", "segment", "reviews").rows() == [
        (2, "version=7.2", 40)
    ]


def test_a_theme_that_only_comes_along_with_another_is_no_second_alert(empty, usual):
    assert raise_alerts(empty, usual, burst([10, 11]), burst([10]), burst([12]))["theme_id"].to_list() == [10, 12]


def test_a_burst_that_ended_is_an_alert_only_as_of_its_time(empty, usual):
    assert raise_alerts(empty, usual, burst([1], days_ago=70)).is_empty()
    assert empty.rows("select theme_id from alerts_until(?)", TODAY - timedelta(66)) == [(1,)]
    assert empty.rows("select theme_id from alerts_until(?)", TODAY - timedelta(71)) == []
    assert raise_alerts(empty, usual, burst([1], days_ago=70), until=TODAY - timedelta(66))["theme_id"].to_list() == [1]


def test_a_date_in_the_future_hides_nothing(empty, usual):
    mistyped = usual.head(1).with_columns(date=date(2925, 1, 1))
    assert len(raise_alerts(empty, usual, mistyped, burst([1]))) == 1


def test_an_alert_is_new_once(empty, usual):
    assert raise_alerts(empty, usual, burst([1]))["is_new"].to_list() == [True]
    again = raise_alerts(empty, usual, burst([1]), burst([20]))
    assert dict(again.select("theme_id", "is_new").rows()) == {1: False, 20: True}
    [sentence] = new_alerts(empty.database)
    assert sentence == 'app: "theme 20" in 20 reviews since 2025-12-28, where none would be usual.'


def test_a_rise_in_one_version_is_one_line_of_news(empty, usual):
    assert len(raise_alerts(empty, usual, burst([20], version="7.2"))) == 2
    [sentence] = new_alerts(empty.database)
    assert sentence.endswith("since 2025-12-28, where none would be usual. It stands out in version=7.2.")


def test_the_check_fails_on_the_demos_fault_and_is_silent_before_it(command, demo_file):
    found = command("alerts", "Q6", "--check", "--format", "json", "--db", demo_file)
    assert found.returncode == 3
    first = next(alert for alert in json.loads(found.stdout) if not alert["segment"])
    assert (first["name"], first["started"]) == ("Quenby Q6", "2026-11-28")
    assert "freez" in first["label"]
    before = command("alerts", "Q6", "--check", "--until", "2026-11-01", "--db", demo_file)
    assert (before.returncode, before.stdout, before.stderr) == (0, "", "")
