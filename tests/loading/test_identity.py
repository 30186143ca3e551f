"""When two rows are one review, and what edits and removals leave behind."""

import hashlib
import random

import pytest

from reviewdb.errors import ReviewdbError
from reviewdb.loading import catalogue, inputs
from tests.support.inputs import LONG

pytest_plugins = ["tests.support.inputs"]


def rows(*values, columns=("review_id", "product_id", "text")):
    return dict(zip(columns, zip(*values, strict=True), strict=True))


def counts(summary):
    return summary.loaded, summary.duplicates, summary.edited


def remove(store, **ids):
    catalogue.assign_products(store.database)
    return inputs.remove(store.database, **ids)


def test_hashes_are_the_same_in_every_release(store):
    store.load({"product_id": ["p"], "title": ["Wow"], "text": ["Good"], "author": ["Ann"], "date": ["2024-03-04"]})
    text_hash = int(hashlib.md5(b"Wow\x1fGood").hexdigest()[:16], 16)
    parts = [str(text_hash), hashlib.md5(b"ann").hexdigest(), "2024-03-04"]
    review_id = hashlib.md5("\x1f".join(parts).encode()).hexdigest()[:20]
    assert store.reviews("texts.text_hash, input_id") == [(text_hash, review_id)]


def test_a_title_alone_is_a_review(store):
    store.load({"product_id": ["p"], "title": ["Wow"], "text": [None]})
    assert store.reviews("title, text") == [("Wow", "")]


def test_copies_edits_and_other_reviews_under_one_id(store):
    assert counts(store.load(rows(("r", "p", "a"), ("r", "p", "a"), ("r", "q", "a"), ("r", "z", "b")))) == (2, 2, 0)
    assert counts(store.load(rows(("r", "p", "c"), ("r", "y", "b")))) == (1, 1, 1)
    assert store.reviews() == [("p", "c"), ("q", "a"), ("y", "b"), ("z", "b")]


def test_a_new_rating_is_an_edit_and_a_missing_column_is_not(store):
    review = rows(("r", "p", "a"))
    store.load(review | {"rating": [2]})
    assert counts(store.load(review | {"rating": [4]})) == (1, 0, 1)
    assert counts(store.load(review)) == (0, 1, 0)
    assert store.reviews("rating") == [(4,)]


@pytest.mark.parametrize("authors", [{}, {"author": ["Ann", "Bo", "Cy"]}, {"author": ["Amazon Customer"] * 3}])
def test_people_who_write_the_same_few_words_are_not_one_review(store, authors):
    reviews = {"product_id": list("ppq"), "text": ["Great!"] * 3, "date": ["2024-03-04"] * 3, **authors}
    assert counts(store.load(reviews)) == (3, 0, 0)
    assert counts(store.load(reviews)) == (0, 3, 0)
    assert len(set(store.reviews("input_id"))) == 3


def test_a_long_text_or_one_author_and_date_shows_a_copy(store):
    assert counts(store.load({"product_id": list("ppq"), "text": [LONG] * 3})) == (1, 2, 0)
    signed = {"product_id": list("ppq"), "text": ["Great!"] * 3, "author": ["Ann"] * 3, "date": ["2024-03-04"] * 3}
    assert counts(store.load(signed)) == (1, 2, 0)


def test_row_numbers_and_missing_ids_do_not_collide(store):
    store.load(rows((1, "p", "a"), (2, "p", "b")))
    store.load(rows((2, "p", "c"), (0, "p", "d"), (1, "p", "a")))
    store.load(rows(("NULL", "p", "e"), ("NULL", "p", "f")))
    assert [text for _, text in store.reviews()] == list("abcdef")


@pytest.mark.parametrize("ids", [["1001", "1002"], ["1", "58213"], ["001", "002"]])
def test_real_numbers_are_ids(store, ids):
    store.load(rows((ids[0], "p", "a"), (ids[1], "p", "b")))
    assert store.reviews("input_id") == [(each,) for each in ids]


@pytest.mark.parametrize("order", [1, -1])
def test_overlapping_exports_of_one_numbering_repeat_nothing(store, order):
    for numbers in [(1, 2, 3), (3, 4)][::order]:
        store.load(rows(*((number, "p", f"text {number}") for number in numbers)))
    assert len(store.reviews()) == 4


def test_removing_a_review_takes_its_copies_and_no_namesake(store):
    store.load(rows(("r", "p", LONG), ("r", "q", LONG), ("r", "z", "other"), ("r2", "p", LONG)))
    assert remove(store, reviews=["r"]) == 1
    assert store.reviews("input_id, listing_id") == [("r", "z"), ("r2", "p")]
    assert store.facts("listing_id") == [("p",), ("z",)]


def test_removing_a_listing_or_its_whole_product(store):
    products = {"product_id": list("pqz"), "group": ["g", "g", None]}
    store.load(rows(("r1", "p", "a"), ("r1", "q", "a"), ("r2", "q", "b"), ("r3", "z", "c")), products)
    catalogue.assign_products(store.database)
    [(product, listing)] = store.rows("select product_id, listing_id from listings where product_id <> listing_id")
    assert remove(store, products=[listing]) + remove(store, products=[product]) == 2
    assert store.rows("select text from internal.texts") == [("c",)]
    assert set(store.facts("listing_id")) == {("z",)}
    with pytest.raises(ReviewdbError, match="no review 'r9'"):
        remove(store, reviews=["r3", "r9"])


def test_random_loads_and_removals_match_a_dictionary(store):
    chance = random.Random(6)
    expected, numbers, retired = {}, {}, set()
    for _ in range(20):
        if expected and chance.random() < 0.3:
            review = chance.choice(sorted(expected))
            assert remove(store, reviews=[review]) == 1
            del expected[review]
        else:
            batch = {f"r{n}": (f"p{n % 3}", f"text {chance.randrange(6)}") for n in chance.sample(range(8), 3)}
            summary = store.load(rows(*((review, *rest) for review, rest in batch.items())))
            changed = [review for review in batch if expected.get(review) != batch[review]]
            assert counts(summary) == (len(changed), 3 - len(changed), len(expected.keys() & changed))
            expected |= batch
        assert store.reviews("input_id, listing_id, text") == sorted(
            (review, *rest) for review, rest in expected.items()
        )
        now = dict(store.rows("select text_no, text from internal.texts"))
        assert sorted(now.values()) == sorted({text for _, text in expected.values()})
        assert retired.isdisjoint(now)
        assert all(numbers.get(number, text) == text for number, text in now.items())
        retired |= numbers.keys() - now.keys()
        numbers = now
