"""When two rows are one review, and what edits and removals leave behind."""

import hashlib

import pytest

from reviewdb.errors import ReviewdbError
from reviewdb.loading import STAGES, storing

LONG = "The lens is sharp right into the corners, and the battery lasted me for a whole week of walking."


def rows(*values, columns=("review_id", "product_id", "text")):
    return dict(zip(columns, zip(*values, strict=True), strict=True))


def counts(summary):
    return summary.loaded, summary.duplicates, summary.edited


def remove(empty, **ids):
    empty.run(*STAGES)
    storing.remove(empty.database, **ids)


def test_hashes_are_the_same_in_every_release(empty):
    empty.load({"product_id": ["p"], "title": ["Wow"], "text": ["Good"], "author": ["Ann"], "date": ["2024-03-04"]})
    text_hash = int(hashlib.md5(b"Wow\x1fGood").hexdigest()[:16], 16)
    parts = [str(text_hash), hashlib.md5(b"ann").hexdigest(), "2024-03-04"]
    review_id = hashlib.md5("\x1f".join(parts).encode()).hexdigest()[:20]
    assert empty.postings("texts.text_hash, input_id") == [(text_hash, review_id)]


def test_a_title_alone_is_a_review(empty):
    empty.load({"product_id": ["p"], "title": ["Wow"], "text": [None]})
    assert empty.postings("title, text") == [("Wow", "")]


def test_copies_edits_and_other_reviews_under_one_id(empty):
    assert counts(empty.load(rows(("r", "p", "a"), ("r", "p", "a"), ("r", "q", "a"), ("r", "z", "b")))) == (2, 2, 0)
    assert counts(empty.load(rows(("r", "p", "c"), ("r", "y", "b")))) == (1, 1, 1)
    assert empty.postings() == [("p", "c"), ("q", "a"), ("y", "b"), ("z", "b")]


def test_a_new_rating_is_an_edit_and_a_missing_column_is_not(empty):
    review = rows(("r", "p", "a"))
    empty.load(review | {"rating": [2]})
    assert counts(empty.load(review | {"rating": [4]})) == (1, 0, 1)
    assert counts(empty.load(review)) == (0, 1, 0)
    assert empty.postings("rating") == [(4,)]


@pytest.mark.parametrize("authors", [{}, {"author": ["Ann", "Bo", "Cy"]}, {"author": ["Amazon Customer"] * 3}])
def test_people_who_write_the_same_few_words_are_not_one_review(empty, authors):
    reviews = {"product_id": list("ppq"), "text": ["Great!"] * 3, "date": ["2024-03-04"] * 3, **authors}
    assert counts(empty.load(reviews)) == (3, 0, 0)
    assert counts(empty.load(reviews)) == (0, 3, 0)
    assert len(set(empty.postings("input_id"))) == 3


def test_a_long_text_or_one_author_and_date_shows_a_copy(empty):
    assert counts(empty.load({"product_id": list("ppq"), "text": [LONG] * 3})) == (1, 2, 0)
    signed = {"product_id": list("ppq"), "text": ["Great!"] * 3, "author": ["Ann"] * 3, "date": ["2024-03-04"] * 3}
    assert counts(empty.load(signed)) == (1, 2, 0)


def test_numbers_are_ids_until_they_stand_for_other_reviews(empty):
    empty.load(rows((1, "p", "a"), (2, "p", "b"), (3, "p", "c")))
    assert counts(empty.load(rows((2, "p", "b"), (3, "p", "edited"), (4, "p", "d")))) == (2, 1, 1)
    assert counts(empty.load(rows(("1", "p", "d"), ("2", "p", "e"), ("NULL", "p", "f")))) == (2, 1, 0)
    assert [text for _, text in empty.postings()] == ["a", "b", "d", "e", "edited", "f"]


def test_an_id_with_another_author_and_text_is_another_shops(empty):
    for shop, authors in (("A", list("uvw")), ("B", list("xyz"))):
        empty.load({"review_id": ["R1", "R2", "R3"], "sku": ["p"] * 3, "text": [shop] * 3, "author": authors})
    assert len(empty.postings()) == 6


def test_a_removed_review_takes_its_copies_and_no_namesake_and_stays_out(empty):
    reviews = rows(("r", "p", LONG), ("r", "q", LONG), ("r", "z", "other"), ("r2", "p", "more"))
    empty.load(reviews)
    remove(empty, reviews=["r"])
    assert empty.load({"product_id": reviews["product_id"], "text": reviews["text"]}).rejected == 2
    assert empty.postings("input_id, listing_id") == [("r", "z"), ("r2", "p")]
    assert empty.load(reviews, restore=True).loaded == 1


def test_a_removed_product_takes_its_listings_and_stays_out(empty):
    reviews = rows(("r1", "p", "a"), ("r2", "q", "b"), ("r3", "z", "c"))
    empty.load(reviews, {"product_id": list("pqz"), "group": ["g", "g", None]})
    remove(empty, products=["p"])
    assert empty.load(reviews).rejected == 2
    assert empty.rows("select text from internal.texts") == [("c",)]
    assert empty.rows("select distinct listing_id from internal.listing_facts") == [("z",)]
    with pytest.raises(ReviewdbError, match="no review 'r9'"):
        remove(empty, reviews=["r3", "r9"])
