"""The names that people give to columns."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

Kind = Literal["reviews", "products"]
# For each field, tiers of names, best first. Two columns in one tier are equally good. Names are compared as lower-case
# letters and digits alone.
Names = dict[str, list[frozenset[str]]]

_THINGS = (
    "item listing business app application hotel restaurant place property company model movie book game car vehicle"
)
_PEOPLE = "author reviewer user customer consumer profile guest buyer member"


def _each(starts: str, ends: str) -> str:
    return " ".join(start + end for start in starts.split() for end in ends.split())


def _tiers(*tiers: str) -> list[frozenset[str]]:
    return [frozenset(tier.split()) for tier in tiers]


def _in_order(names: str) -> list[frozenset[str]]:
    return _tiers(*names.split())


_PRODUCT_CODES = "productasin asin productsku sku productcode itemcode itemnumber productnumber"
_OTHER_PRODUCT_IDS = (
    f"{_each(_THINGS, 'id')} offeringid gmapid packagename gtin ean upc isbn mpn producthandle productslug"
)
_PRODUCT_NAMES = f"productname producttitle product {_each(_THINGS, 'name title')} {_THINGS} produkt produit producto"
_PRODUCT_FACTS: Names = {
    "brand": _in_order("brand productbrand brandname productbrandname manufacturer productmanufacturer make vendor"),
    "category": _in_order("category productcategory maincategory maincat categoryname primarycategory producttype"),
    "price": _in_order("price productprice pricevalue priceamount productpricevalue currentprice saleprice listprice"),
    "parent_id": _in_order("parentid productparent parentasin parentsku parentproductid productparentid itemgroupid"),
}

REVIEW_NAMES: Names = {
    "text": _tiers(
        "text",
        _each("review reviews", "text body content description comment comments message") + " textreview fullreview",
        "review body content comment comments feedback reviews customerreview userreview commenttext commentcontent",
        "texttext bodytext fulltext opinion testimonial texte texto testo tekst kommentar commentaire comentario",
        "description message",
    ),
    "title": _in_order("reviewtitle title reviewheadline headline reviewsummary summary heading subject titel titre"),
    "rating": _in_order(
        "rating reviewrating starrating stars reviewstars overallrating ratingoverall ratingsoverall overall ratingscore "
        "ratingstars reviewscore reviewerscore reviewerrating userrating customerrating ratingvalue ratingratingvalue "
        "reviewratingratingvalue score overallscore star numstars rate sterne"
    ),
    "date": _in_order(
        "date reviewdate unixreviewtime reviewtimestamp reviewtime reviewedat reviewedon dateofreview datepublished "
        "publisheddate publishedatdate publishedat datespublisheddate published dateposted postedat postedon posteddate "
        "posted submissiontime submissiondate submittedat submitted createdat createdon datecreated createddate createdtime "
        "created timestampcreated timestamp datetime time at commentdate datum fecha updatedat updated"
    ),
    "review_id": _in_order("reviewid idreview reviewuuid commentid feedbackid recommendationid id uuid"),
    # The 2023 Amazon data set describes its products by parent_asin alone.
    "product_id": _in_order(f"productid parentasin {_PRODUCT_CODES} {_OTHER_PRODUCT_IDS}"),
    "name": _in_order(_PRODUCT_NAMES),
    "author": _in_order(
        f"{_each(_PEOPLE, 'id')} {_each(_PEOPLE, 'name displayname nickname username')} {_PEOPLE} reviewauthor reviewedby "
        f"nickname displayname fullname {_each(_PEOPLE, 'email')} email emailaddress"
    ),
    "source": _in_order("source reviewsource site shop marketplace platform retailer"),
    **_PRODUCT_FACTS,
}

PRODUCT_NAMES: Names = {
    "product_id": _in_order(f"productid {_PRODUCT_CODES} {_OTHER_PRODUCT_IDS} id parentasin handle"),
    "name": _in_order(f"name productname producttitle title {_PRODUCT_NAMES}"),
    **_PRODUCT_FACTS,
    "brand": _PRODUCT_FACTS["brand"] + _in_order("store"),
    "aliases": _in_order("aliases alias alsoknownas othernames"),
    "group": _in_order("group"),
}

NAMES: dict[Kind, Names] = {"reviews": REVIEW_NAMES, "products": PRODUCT_NAMES}

# What follows "rating" in a column that is not the rating of a feature.
_NOT_FEATURES = re.compile(
    r"(overall|score|stars?|scale|max|min|text|label|date|time|id|type|source|total|range|distribution|histogram|breakdown"
    r"|(\w+_)?(count|number|num|average|avg|mean)|(out_)?(of_)?\d\w*|rating\w*|best\w*|worst\w*)"
)


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """`reviewText`, `Review Text` and `review_text` have the same words. A note in brackets is none of them."""
    name = re.sub(r"(?<=.)(\(.*\)|\[.+\])\s*$", "", unicodedata.normalize("NFKC", name))
    return tuple(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def key(name: str) -> str:
    return "".join(words(name))


def rated_feature(name: str) -> str | None:
    """The feature that a column such as `rating_battery` rates."""
    if not re.match(r"ratings?[\W_]", name, re.IGNORECASE):
        return None
    feature = "_".join(words(name)[1:])
    return feature if feature and not _NOT_FEATURES.fullmatch(feature) else None


class Vocabulary:
    """Tells a reader where the header or the records are, by the names that we know and those that the user gave."""

    def __init__(self, kind: Kind, mapped: Sequence[Mapping[str, str]] = ()) -> None:
        self.kind = kind
        self._known = {name for tiers in NAMES[kind].values() for tier in tiers for name in tier} | {"name"}
        self._known |= {key(column) for mapping in mapped for column in mapping.values() if column}
        self._texts = self._names(REVIEW_NAMES["text"][:-1], "text", mapped)
        self._products = self._names(PRODUCT_NAMES["product_id"] + PRODUCT_NAMES["name"], "product_id", mapped)
        self.is_wanted = lru_cache(maxsize=1024)(self._is_wanted)

    def header_score(self, cells: Sequence[str | None]) -> int:
        names = {cell for cell in cells if cell and len(cell) < 100}
        return sum(key(name) in self._known or key(name.rpartition(".")[2]) in self._known for name in names)

    def _is_wanted(self, names: tuple[str, ...]) -> bool:
        keys = set(map(key, names))
        has_text = not keys.isdisjoint(self._texts)
        return has_text if self.kind == "reviews" else not keys.isdisjoint(self._products) and not has_text

    @staticmethod
    def _names(tiers: list[frozenset[str]], field: str, mapped: Sequence[Mapping[str, str]]) -> set[str]:
        given = [mapping[field] for mapping in mapped if mapping.get(field)]
        return set().union(*tiers, map(key, given), (key(column.rpartition(".")[2]) for column in given)) - {"reviews"}
