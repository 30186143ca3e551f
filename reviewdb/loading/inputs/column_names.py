"""The names that people give to columns."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal

Kind = Literal["reviews", "products"]
# For each field, the rank of each name, best first. Names are compared as lower-case letters and digits alone.
Names = dict[str, dict[str, int]]

_THINGS = "item listing business app hotel restaurant place property company model movie book game car vehicle device"
_PEOPLE = "author reviewer user customer consumer profile guest buyer member"


def _each(starts: str, ends: str) -> str:
    return " ".join(start + end for start in starts.split() for end in ends.split())


def _tiers(*tiers: str) -> dict[str, int]:
    """Names in one tier are equally good, so a file with two of them is ambiguous."""
    return {name: rank for rank, tier in reversed(list(enumerate(tiers))) for name in tier.split()}


def _in_order(*names: str) -> dict[str, int]:
    return _tiers(*" ".join(names).split())


_PRODUCT_IDS = (
    "productasin asin productsku sku productcode itemcode itemnumber productnumber",
    _each(_THINGS, "id"),
    "offeringid gmapid packagename gtin ean upc isbn mpn producthandle productslug",
)
_PRODUCT_NAMES = ("productname producttitle product", _each(_THINGS, "name title"), _THINGS, "produkt produit producto")
_PRODUCT_FACTS: Names = {
    "brand": _in_order("brand productbrand brandname productbrandname manufacturer productmanufacturer make vendor"),
    "category": _in_order("category productcategory maincategory maincat categoryname primarycategory producttype"),
    "price": _in_order("price productprice pricevalue priceamount productpricevalue currentprice saleprice listprice"),
    "parent_id": _in_order("parentid productparent parentasin parentsku parentproductid productparentid itemgroupid"),
}
PERSON_NAMES = _in_order(
    _each(_PEOPLE, "name displayname nickname username"), _PEOPLE, "reviewauthor reviewedby nickname displayname"
)
# Names that products and messages have as often as reviews do.
WEAK_TEXT_NAMES = "description message"

REVIEW_NAMES: Names = {
    "text": _tiers(
        "text",
        _each("review reviews", "text body content description comment comments message") + " textreview fullreview",
        "review body content comment comments feedback reviews customerreview userreview commenttext commentcontent",
        "texttext bodytext fulltext opinion testimonial texte texto testo tekst kommentar commentaire comentario",
        WEAK_TEXT_NAMES,
    ),
    "title": _in_order("reviewtitle title reviewheadline headline reviewsummary summary heading subject titel titre"),
    "rating": _in_order(
        "rating reviewrating starrating stars reviewstars overallrating ratingoverall ratingsoverall overall",
        "ratingscore ratingstars reviewscore reviewerscore reviewerrating userrating customerrating ratingvalue",
        "ratingratingvalue reviewratingratingvalue score overallscore star numstars rate sterne",
    ),
    "date": _in_order(
        "date reviewdate unixreviewtime reviewtimestamp reviewtime reviewedat reviewedon dateofreview datepublished",
        "publisheddate publishedatdate publishedat datespublisheddate published dateposted postedat postedon",
        "posteddate posted submissiontime submissiondate submittedat submitted createdat createdon datecreated",
        "createddate createdtime created timestampcreated timestamp datetime time at commentdate datum fecha",
        "updatedat updated",
    ),
    "review_id": _in_order("reviewid idreview reviewuuid commentid feedbackid recommendationid id uuid"),
    # Data sets that give a parent_asin describe their products by it alone.
    "product_id": _in_order("productid parentasin", *_PRODUCT_IDS),
    "name": _in_order(*_PRODUCT_NAMES),
    "author": _in_order(_each(_PEOPLE, "id"), *PERSON_NAMES, "fullname", _each(_PEOPLE, "email"), "email emailaddress"),
    "source": _in_order("source reviewsource site shop marketplace platform retailer"),
    **_PRODUCT_FACTS,
}

PRODUCT_NAMES: Names = {
    "product_id": _in_order("productid", *_PRODUCT_IDS, "id parentasin handle"),
    "name": _in_order("name productname producttitle title", *_PRODUCT_NAMES),
    **_PRODUCT_FACTS,
    "brand": _in_order(*_PRODUCT_FACTS["brand"], "store"),
    "aliases": _in_order("aliases alias alsoknownas othernames"),
    "group": _in_order("group"),
}

NAMES: dict[Kind, Names] = {"reviews": REVIEW_NAMES, "products": PRODUCT_NAMES}

# What follows "rating" in a column that is not the rating of a feature.
_NOT_FEATURES = re.compile(
    r"overall|score|stars?|scale|max|min|text|label|date|time|id|type|source|total|range"
    r"|(distribution|histogram|breakdown|rating|best|worst|\d)\w*|(\w+_)?(count|number|num|average|avg|mean)"
)
_SCALE_IN_NAME = re.compile(
    r"(?:(?<=rating)|(?<=score)|(?<=stars))[\W_]*(?:(?:out[\W_]*)?of|[01][\W_]*(?:[-–_]|to))?[\W_]*(5|10|100)\W*$",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """`reviewText`, `Review Text` and `review_text` have the same words. A scale or a note in brackets is no word."""
    name = _SCALE_IN_NAME.sub("", unicodedata.normalize("NFKC", name[-200:]))
    name = re.sub(r"(?<=.)(\([^(]*\)|\[[^[]+\])\s*$", "", name)
    return tuple(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def key(name: str) -> str:
    return "".join(words(name))


def inner_key(name: str) -> str:
    """The key of a nested column's own name, without the records that it lies in."""
    return key(name.rpartition(".")[2])


def stated_scale(name: str) -> float | None:
    """10, for a column called `Rating (1-10)` or `score out of 10`."""
    match = _SCALE_IN_NAME.search(name)
    return float(match[1]) if match else None


def rated_feature(name: str) -> str | None:
    """The feature that a column such as `rating_battery` rates."""
    if not re.match(r"ratings?[\W_]", name, re.IGNORECASE):
        return None
    feature = "_".join(words(name)[1:])
    return feature if feature and not _NOT_FEATURES.fullmatch(feature) else None


class Vocabulary:
    """Tells a reader where the header or the records are, by the names that we know and those that the user gave."""

    def __init__(self, kind: Kind, mappings: Sequence[Mapping[str, str]] = ()) -> None:
        self.kind = kind

        def given(*fields: str) -> set[str]:
            return {inner_key(mapping[field]) for mapping in mappings for field in fields if mapping.get(field)}

        self._known = {"name"}.union(*NAMES[kind].values(), given(*NAMES[kind]))
        self._texts = set(REVIEW_NAMES["text"]) - {"reviews", *WEAK_TEXT_NAMES.split()} | given("text")
        self._products = {*PRODUCT_NAMES["product_id"], *PRODUCT_NAMES["name"], *given("product_id", "name")}

    def header_score(self, cells: Sequence[str | None]) -> int:
        """How many of the cells are names that we know."""
        names = {cell for cell in cells if cell and len(cell) < 100}
        return sum(key(name) in self._known or inner_key(name) in self._known for name in names)

    def is_row(self, names: Iterable[str]) -> bool:
        """Whether a record with these names is what we came for: a review, or a product."""
        keys = set(map(key, names))
        has_text = not keys.isdisjoint(self._texts)
        return has_text if self.kind == "reviews" else not has_text and not keys.isdisjoint(self._products)
