"""Dates, ratings and prices are read as meant, or else emptied or refused: never guessed."""

from datetime import date

import polars as pl
import pytest

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.dates import SINCE, as_strftime, read_dates
from reviewdb.loading.inputs.numbers import read_prices, read_ratings

MARCH_4 = date(2024, 3, 4)


def cells(*values):
    return pl.DataFrame({"value": values}).with_row_index("line", 2).with_columns(field=pl.lit("rating"), uses=1)


def dates(*values, given=None, remembered=None):
    return read_dates("a.csv", cells(*values), given and as_strftime(given), remembered)["day"].to_list()


def ratings(*values, given=None, remembered=None, is_same_layout=False):
    return read_ratings("a.csv", cells(*values), given, remembered, is_same_layout=is_same_layout)[0][
        "number"
    ].to_list()


def prices(*values):
    return read_prices(cells(*values))["number"].to_list()


def test_clear_dates():
    spellings = ["2024-03-04", "2024/3/4", "2024-03-04T23:59:00-08:00", "20240304", "2024年3月4日", "2024-Mar-04"]
    spellings += ["March 4, 2024", "4 Mar 2024", "04-Mar-24", "Mon, 04 Mar 2024 10:00:00 GMT", "4th of March, 2024"]
    spellings += [
        "Reviewed in Canada on March 4, 2024",
        "Mon Mar 04 10:00:00 +0000 2024",
        "Mar. 4th 2024",
        "4. März 2024",
    ]
    spellings += ["1709546400", "1709546400000", "1709546400.5", "45355", "45355.75", "4 de marzo de 2024", "Mar 4, 24"]
    assert dict(zip(spellings, dates(*spellings), strict=True)) == dict.fromkeys(spellings, MARCH_4)


def test_what_is_not_a_whole_date_is_emptied():
    values = ["soon", "2024-02-30", "30 Feb 2024", "2024", "0", "0001-01-01", "31/31/2024", "1e400", "May 12"]
    assert dates(*values) == [None] * len(values)


def test_months_and_relative_dates():
    assert dates("March 2024", "2024-3") == [date(2024, 3, 1)] * 2
    phrases = ["2 months ago", "vor 2 Monaten", "il y a 61 jours"]
    assert dates(*(f"{each}{SINCE}2024-05-04" for each in phrases)) == [MARCH_4] * 3


def test_thumbs():
    assert ratings("True", "False") == ratings("1", "-1") == ratings("1", "0") == ratings("👍", "👎") == [5, 1]


def test_the_column_or_the_user_settles_day_and_month():
    assert dates("04/03/2024", "31/01/2024")[0] == MARCH_4
    assert dates("3/4/24 10:15 PM", "1/31/24 9:00 AM")[0] == MARCH_4
    assert dates("03.03.2024") == [date(2024, 3, 3)]
    assert dates("04/03/2024", "4.3.24", "2024-03-04", given="DD/MM/YYYY") == [MARCH_4] * 3
    assert dates("24/03/04", given="%y/%m/%d") == dates("24/03/04", "24/03/15", remembered="%y/%m/%d")[:1] == [MARCH_4]
    assert dates("04/03/2024", remembered="%d/%m/%Y") == [MARCH_4]
    assert dates("03/04/2024", "01/31/2024", remembered="%d/%m/%Y")[0] == MARCH_4


@pytest.mark.parametrize(
    ("values", "given"),
    [
        (["03/04/2024"], None),
        (["03.04.2024", "2024-01-31"], None),
        (["03/04/2024", "31/01/2024", "01/31/2024"], None),
        (["03/04/2024", "01/31/2024"], "%d/%m/%Y"),
        (["03/04/2024"], "%d/%m"),
        (["03/04/2024"], "%d %b %Y%Q"),
    ],
)
def test_unsettled_dates_are_refused(values, given):
    with pytest.raises(ReviewdbError, match="--date-format"):
        dates(*values, given=given)


def test_ratings_as_they_are_written():
    fours = [
        "4",
        "4.0 out of 5 stars",
        "4,0 von 5 Sternen",
        "Rated 4 of 5",
        "8/10",
        "80%",
        "★★★★☆",
        "FOUR",
        "４",
        "4e0",
    ]
    fours += ["4 stars", "4-star", "4 - Good", "4*"]
    assert dict(zip(fours, ratings(*fours), strict=True)) == dict.fromkeys(fours, 4)
    assert ratings("3", "2", "good", "0", "-1", "55", "6/5", "3-4", "nan") == [3, 2, *[None] * 7]


def test_another_scale_is_stated_and_never_guessed():
    assert ratings("10", "7", "1", given=10) == [5, 3.5, 1]
    assert ratings("10/10", "4", "2") == [5, 4, 2]
    assert ratings("4", remembered=10, is_same_layout=True) == [2]
    assert ratings(*["4"] * 30, "7")[-2:] == [4, None]
    doubtful = [(["2", "4", "9"], {}), (["80", "100", "5"], {}), (["8", "9"], {"given": 5})]
    doubtful += [(["4"] * 8, {"remembered": 10, "is_same_layout": True}), (["4"], {"remembered": 10})]
    for values, scales in doubtful:
        with pytest.raises(ReviewdbError, match="--rating-scale"):
            ratings(*values, **scales)


def test_prices_as_they_are_written():
    same = ["$1,299.00", "1.299,00 €", "1\xa0299,00 kr", "CHF 1'299.-", "1299", "USD 1,299", "€1.299", "1.299e3"]
    same += ["$1,299.00 - $1,500.00", "Rs. 1,299", "1299 EUR", "1299,-", "$1,299/night"]
    assert dict(zip(same, prices(*same), strict=True)) == dict.fromkeys(same, 1299)
    assert prices("1.299", "12,50") == [1299, 12.5]
    assert prices("Unavailable", "-5", "2 for $10", "1.2k") + prices("1e999") == [None] * 5


def test_a_bad_value_is_reported_and_its_review_kept(empty):
    summary = empty.load(empty.file("a.csv", "product_id,text,rating,date\np,Good,great,2024-03-04\np,Bad,1,never\n"))
    assert empty.postings("text, rating, date") == [("Bad", 1, None), ("Good", None, MARCH_4)]
    assert empty.rows("select line, field, reason from emptied_fields") == [
        (2, "rating", '"great" is not a rating'),
        (3, "date", '"never" is not a date'),
    ]
    assert summary.emptied == 2


def test_feature_ratings_and_a_scale_in_the_name(empty):
    columns = {"Rating (1-10)": [4], "rating_Battery Life": [5], "rating_value": [-1], "rating_count": [3]}
    empty.load({"product_id": ["p"], "text": ["Good"], **columns})
    assert empty.postings("rating, own_ratings") == [(2, {"battery_life": 5})]


@pytest.mark.parametrize(
    ("columns", "stored"),
    [
        ({"rating_value": [2]}, (2, None)),
        ({"rating_value": [2], "rating_rooms": [5]}, (None, {"value": 2, "rooms": 5})),
    ],
)
def test_rating_value_is_a_feature_beside_other_features(empty, columns, stored):
    empty.load({"product_id": ["p"], "text": ["Good"], **columns})
    assert [(rating, own or None) for rating, own in empty.postings("rating, own_ratings")] == [stored]
