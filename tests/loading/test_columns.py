"""Which column is which, and what the warehouse remembers of the user's answers."""

import json

import polars as pl
import pytest

from reviewdb.errors import ReviewdbError

LONG = "The lens is sharp right into the corners, and the battery lasted me for a whole week of walking."


TEXTS = ["Good", "Bad", "Fine", "Dim"]
PEOPLE = ["Ann Lee", "Bo Roy", "Cy Day", "Di Fox"]


def facts(warehouse, columns="listing_id, name"):
    return warehouse.rows(f"select {columns} from internal.listing_facts order by all")


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"sku": list("aabb"), "name": PEOPLE}, {"product_id": "sku", "author": "name"}),
        ({"sku": list("abcd"), "name": PEOPLE}, {"product_id": "sku", "author": "name"}),
        ({"id": list("aabb"), "name": list("AABB")}, {"product_id": "id", "name": "name"}),
        ({"id": list("abcd"), "name": ["Ax X1", "Ax X2", "Bx 5D", "Bx 6D"]}, {"review_id": "id", "name": "name"}),
        ({"asin": list("aabb"), "Title": list("AABB")}, {"product_id": "asin", "name": "Title"}),
        ({"hotel": list("aabb"), "title": ["Nice"] * 4}, {"name": "hotel", "title": "title"}),
        ({"sku": list("aabb"), "company": list("WXYZ"), "source": ["a@example.com"] * 4}, {"product_id": "sku"}),
    ],
)
def test_contents_settle_names_that_have_two_meanings(read, columns, expected):
    assert read({"Review Body": TEXTS, **columns})[0].columns == {"text": "Review Body", **expected}


@pytest.mark.parametrize(
    ("columns", "advice"),
    [
        ({"sku": ["p"], "body": ["a"], "comment": ["b"]}, "'body', 'comment' could each be the text"),
        ({"sku": list("ppqq"), "text": TEXTS, "q7": [1, 5, 3, 4]}, "'q7' could be the rating"),
        ({"sku": list("ppqq"), "text": TEXTS, "date": ["last spring"] * 4}, "is not a date"),
        ({"sku": list("ppqq"), "text": TEXTS, "date": ["a year ago"] * 4}, "--scraped"),
        ({"sku": list("ppqq"), "text": TEXTS, "stars": TEXTS}, "is not a rating"),
        ({"sku": list("pqrs"), "text": TEXTS, "order_date": ["2024-03-04"] * 4}, "'order_date' could be the date"),
        ({"text": list("abcdef"), "outlet_id": [71, 72] * 3}, "'outlet_id' may say which product"),
        ({"text": list("abcdef"), "tienda": ["Norte"] * 3 + ["Sur"] * 3}, "'tienda' may say which product"),
        ({"sku": ["p"], "reply": [LONG]}, "--map text=COLUMN"),
        ({"sku": ["p", "q"], "description": [LONG] * 2}, "--products"),
        ({"text": TEXTS, "name": PEOPLE}, "--map author=name"),
        ({"text": TEXTS, "our_item_ref": list("aabb")}, "'our_item_ref' may say which product"),
    ],
)
def test_a_real_ambiguity_names_the_option_that_settles_it(read, columns, advice):
    with pytest.raises(ReviewdbError, match=advice):
        read(columns)


def test_a_column_that_is_constant_within_each_product_is_not_the_reviews(read):
    constant = {"summary": ["A cafe", "A bar"], "rating": [4, 5], "date": ["2019-05-06", "2020-07-08"]}
    reviews = {"place": list("aaabbb"), "text": list("uvwxyz"), "score": [1, 2, 3, 4, 5, 1], "category": list("cccddd")}
    reader, _ = read(reviews | {name: [one] * 3 + [other] * 3 for name, (one, other) in constant.items()})
    assert reader.columns == {"name": "place", "text": "text", "rating": "score"}


def test_what_reviews_really_have(read):
    polish = "Bateria trzyma bardzo długo, a ekran jest jasny i wyraźny"
    spanish = "La batería dura muchísimo y la pantalla es muy brillante"
    columns = ("text", "translation", "liked", "disliked", "stars", "status")
    values = [
        (polish, "The battery lasts", None, None, 5, "ok"),
        (spanish, "The battery lasts", None, None, 5, "ok"),
        (None, None, "Nothing really", "The shower", 2, "ok"),
        (None, None, None, None, 3, "ok"),
        ("Buy pills", None, None, None, 5, "spam"),
        (None, None, None, None, None, "ok"),
    ]
    _, rows = read(pl.DataFrame(values, columns, orient="row"))
    assert [row["text"] for row in rows] == ["The battery lasts", spanish, "Cons: The shower", None]


def test_a_column_of_thumbs_that_are_all_up_is_not_one_star(read):
    assert read({"text": ["Good"], "recommended": [1]})[1][0]["rating"] == 5


def test_users_add_their_own_layouts(empty):
    layouts = empty.file("own.toml", '[Till]\nhas = ["q1", "q2"]\ntext = "q1"\nrating = "q2"\nrating_scale = 10\n')
    empty.load({"sku": ["p"], "q1": ["Good"], "q2": [4]}, layouts=layouts)
    assert empty.load({"sku": ["p"], "q1": ["Dim"], "q2": [8]}).layouts == {"reviews frame": "Till"}
    assert empty.postings("text, rating") == [("Dim", 4), ("Good", 2)]
    assert "unknown key 'txt'" in empty.refusal(
        {"text": ["a"]}, layouts=empty.file("b.toml", "[B]\nhas = ['a']\ntxt = 'a'")
    )


def test_wrong_options_are_refused(empty):
    reviews = {"sku": ["p", "q"], "text": ["a", "b"]}
    assert "'txet' for --map among 'sku', 'text'" in empty.refusal(reviews, columns={"text": "txet"})
    assert "no field 'colour'" in empty.refusal(reviews, columns={"colour": "sku"})
    assert "--keep" in empty.refusal(reviews, keep=["votes"])
    assert "2 products" in empty.refusal(reviews, product="Ax")
    assert "--rating-scale" in empty.refusal(reviews, rating_scale=0)
    assert "--product NAME" in empty.refusal({"text": TEXTS})
    assert "--map review_id=" in empty.refusal({"text": list("abcdefgh"), "sku": ["p"] * 8, "review_id": ["x"] * 8})


def test_nested_reviews_take_their_product_from_around_them(empty):
    review = {"id": "r1", "title": "Wow", "body": "Good", "author": {"name": "Ann"}, "replies": [{"body": "Thanks"}]}
    products = [{"id": "p", "title": "Ax", "rating": 4.2, "description": LONG, "reviews": [review]}]
    products.append({"id": "q", "title": "Bx", "reviews": []})
    summary = empty.load(empty.file("a.json", json.dumps({"products": products})))
    assert empty.postings("input_id, listing_id, title, text, rating") == [("r1", "p", "Wow", "Good", None)]
    assert (facts(empty), summary.read) == ([("p", "Ax")], 1)


def test_no_list_of_reviews_is_passed_over(empty):
    empty.load(empty.file("a.json", json.dumps({"product": "Ax", "reviews": ["Good", "Bad"]})))
    keyed = empty.file("b.json", json.dumps({"Bx": [{"text": "Fine"}], "Cx": [{"text": "Dim"}]}))
    assert "'list'" in empty.refusal(keyed)
    empty.load(keyed, columns={"product_id": "list"})
    assert empty.postings() == [("Ax", "Bad"), ("Ax", "Good"), ("Bx", "Fine"), ("Cx", "Dim")]


def test_people_stay_out_of_the_warehouse(empty):
    private = {"reviewer_name": ["Ann Lee"], "email": ["ann@example.com"], "ip_address": ["192.0.2.7"]}
    empty.load({"sku": ["p"], "text": ["Good"], "Helpful Votes": [3], **private}, keep=["helpful_votes"])
    tables = empty.rows("select database_name, schema_name, table_name from duckdb_tables()")
    everything = str([empty.rows('from "{}".{}.{}'.format(*table)) for table in tables])
    assert not [value for (value,) in private.values() if value in everything]
    assert empty.postings("kept") == [({"Helpful Votes": "3"},)]


def test_products_join_by_whichever_id_or_name_the_reviews_use(empty):
    empty.load({"product_id": [71], "text": ["a"]}, {"sku": ["s1"], "id": [71], "title": ["Ax"]})
    empty.load({"product_id": ["K-2"], "text": ["b"]}, {"code": ["K-2"], "name": ["Bx"]})
    empty.load({"about": ["bx"], "text": ["c"]})
    empty.load({"sku": ["s3"], "product_name": ["Cx"], "text": ["d"]}, {"name": ["Cx"], "price": ["$5"]})
    assert empty.postings() == [("71", "a"), ("K-2", "b"), ("K-2", "c"), ("s3", "d")]
    described = "select listing_id, name, price from internal.listing_facts where from_products_file order by all"
    assert empty.rows(described) == [("71", "Ax", None), ("K-2", "Bx", None), ("s3", "Cx", 5)]


def test_a_later_products_file_erases_only_by_an_empty_cell(empty):
    empty.load(None, {"product_id": ["p"], "name": ["Ax"], "price": [5.0], "group": ["g"], "aliases": [["A", "A 1"]]})
    summary = empty.load(None, empty.file("p.csv", "product_id,price,group\np,$7,\n,$1,\n"))
    assert facts(empty, 'name, price, "group", aliases') == [("Ax", 7, None, ["A", "A 1"])]
    assert (summary.listings, summary.rejected) == (1, 1)


def test_options_hold_for_next_weeks_file_and_no_other(empty):
    header = "ref,body,comment,rating,date,votes\n"
    options = {"date_format": "%d/%m/%Y", "rating_scale": 10, "keep": ["votes"]}
    first = empty.file("1.csv", header + "p,x,a,8,01/02/2024,3\n")
    empty.load(first, columns={"text": "comment", "product_id": "ref"}, **options)
    empty.load(empty.file("2.csv", header + "p,x,b,4,03/04/2024,5\n"))
    empty.load(empty.file("3.csv", "extra," + header + "y,p,x,c,6,13/04/2024,1\n"))
    empty.load(empty.file("4.csv", "sku,body,rating\nq,d,4\n"))
    assert empty.postings("text, listing_id, rating, month(date), kept['votes']") == [
        ("a", "p", 4, 2, "3"),
        ("b", "p", 2, 4, "5"),
        ("c", "p", 3, 4, "1"),
        ("d", "q", 4, None, None),
    ]
    assert "--date-format" in empty.refusal(empty.file("5.csv", "sku,body,date\nq,e,03/04/2024\n"))


def test_a_features_scale_holds_in_a_week_of_low_ratings(empty):
    def load(week, *ratings, **options):
        rows = "".join(f"p,week {week} review {i},{each}\n" for i, each in enumerate(ratings))
        empty.load(empty.file(f"{week}.csv", "sku,body,rating_bed\n" + rows), **options)

    for week, ratings in enumerate([(9, 4), ("",), (4, 2)]):
        load(week, *ratings)
    load(3, 4, rating_scale=5)
    assert [bed for _, bed in empty.postings("text, own_ratings['bed']")] == [4.5, 2, None, 2, 1, 4]


def test_last_weeks_product_holds_only_with_evidence(empty):
    empty.load(empty.file("1.csv", f'name,review\nAnn,"{LONG}"\n'), product="Ax")
    empty.load(empty.file("1.csv", "name,review\nBo,Same path\n"))
    empty.load(empty.file("2.csv", f'name,review\nAnn,"{LONG}"\nCy,Shared review\n'))
    assert empty.postings("listing_id") == [("Ax",)] * 3
    assert "about 'Ax'" in empty.refusal(empty.file("3.csv", "name,review\nDi,Another product\n"))


def test_a_files_name_names_its_product_unless_only_a_date_tells_it_from_another(empty):
    empty.load([empty.file("ax/reviews.csv", "review\nGood\n"), empty.file("bx/reviews.csv", "review\nBad\n")])
    empty.load(empty.file("kettle_2024-03.csv", "review\nFine\n"))
    assert empty.postings("listing_id") == [("ax reviews",), ("bx reviews",), ("kettle_2024-03",)]
    assert "about 'kettle_2024-03'" in empty.refusal(empty.file("kettle_2024-04.csv", "review\nDim\n"))


def test_a_frame_with_no_rows_loads_nothing(empty):
    assert empty.load(pl.DataFrame(schema={"product_id": pl.String, "text": pl.String})).read == 0
