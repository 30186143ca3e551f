"""Decides which column is which field, by names and contents together. Two plausible readings are a question."""

import re
from functools import cache

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.columns import Columns
from reviewdb.loading.inputs.dates import AGO, look_like_dates
from reviewdb.loading.inputs.names import FIELDS, has_word, is_vaguely, key, listed, rank, suggests, words
from reviewdb.loading.inputs.numbers import parse_ratings

_PROSE = r"(\S\s+\S.*){4}"
_NOT_WORDS = r"(?i)^(true|false|yes|no|[\d\s.,:/tz+-]+|https?://\S+)$"
_RATING_WORD = re.compile("(sub)?ratings?|stars?|scores?")
# From this many reviews to a value, the column describes something that reviews share.
_SHARED = 1.4


class NoTextError(ReviewdbError):
    """The table holds no reviews."""


def recognise_products(columns: Columns) -> None:
    _take_product_fields(columns)
    columns.take_known_products("product_id", columns.free(), are_named_so=False)
    if not columns.product:
        raise ReviewdbError(
            f"{columns.file} has no column of product ids or names among {listed(columns.all)}. "
            "Name it with --map products.product_id=COLUMN."
        )


def recognise_reviews(columns: Columns, *, is_one_product: bool) -> None:
    taken = columns.taken
    _take_text(columns)
    _take_product_fields(columns)
    columns.take("source", lambda each: not columns.values(each).str.contains(r"@|^\d+(\.\d+){3}$|^https?:").any())
    columns.choose("review_id", sorted(columns.best("review_id"), key=lambda each: -columns.distinct(each))[:1])
    for field in ("author", "title", "scale", "version", "variant", "country"):
        columns.take(field)
    columns.take("scraped", lambda each: look_like_dates(columns.sample(each)))
    bare = {columns.own_key(each): each for each in columns.all if each not in columns.settled.values()}
    _settle_id(columns, bare.get("id"))
    _settle_title(columns, is_one_product=is_one_product)
    _settle_name(columns, bare.get("name"), is_one_product=is_one_product)
    if not columns.product and "product_id" not in taken and not is_one_product:
        _look_for_product(columns)
    # A map's own kinds of venue would leave each with no rival.
    if taken.get("category") and "category" not in columns.settled and suggests("place", columns.product or ""):
        columns.notes.append(f"its venues compete together; --map category={taken.pop('category')} sets them apart")
    _take_date(columns)
    _take_ratings(columns)
    text, has_reviewers = taken.get("text", ""), taken.get("author") or "review" in key(" ".join(taken.values()))
    is_description = key(text) == "description" and "text" not in columns.settled and not has_reviewers
    if is_description and columns.product and columns.rows.height and columns.values(columns.product).is_unique().all():
        raise NoTextError(
            f"{columns.file} seems to describe products. Give it as --products, or confirm with --map text={text}."
        )


def _take_text(columns: Columns) -> None:
    def is_words(column: str) -> bool:
        return key(column) == "text" or not columns.is_mostly(column, _NOT_WORDS)

    columns.choose("text", columns.best("text", is_words))
    for field in ("pros", "cons", "translation"):
        columns.take(field, is_words)
    if not any(map(columns.taken.get, ("text", "pros", "cons"))):
        unknown = columns.unknown()
        prose = [each for each in unknown if columns.is_mostly(each, _PROSE) and not suggests("other_text", each)]
        # A long name is a review, in a file with no header.
        columns.choose("text", [each for each in prose if len(unknown) < len(columns.all) or len(each.split()) < 4])
    text = columns.taken.get("text") or columns.taken.get("pros") or columns.taken.get("cons") or ""
    if not (text or columns.settled.get("title") or (columns.settled.get("rating") and "text" not in columns.settled)):
        raise NoTextError(
            f"{columns.file} has no column of review text among {listed(columns.all)}. Name it with --map text=COLUMN."
        )
    # Beside `reviews.text`, the columns without that prefix are the product's.
    record = key(text.rpartition(".")[0])
    if not columns.scope and (record == "reviews" or (record == "review" and "rating" not in columns.all)):
        columns.scope = text[: text.rfind(".") + 1]


def _take_product_fields(columns: Columns) -> None:
    def is_label(column: str) -> bool:
        return not columns.is_mostly(column, r"""^\[["'{]|\n|^https?:""")

    # Of several ids, such as a number and a SKU, take the one that joins reviews to products.
    ids = [column for tier in columns.candidates("product_id") for column in tier]
    columns.take_known_products("product_id", ids if ids[1:] else [], are_named_so=True)
    columns.choose("product_id", columns.best("product_id", is_label), meaning=pl.Series.is_first_distinct)
    for field in (each for each in FIELDS["products"] if each in FIELDS[columns.kind]):
        columns.take(field, bool if field == "aliases" else is_label)


def _settle_id(columns: Columns, column: str | None) -> None:
    """A bare `id` that reviews share is the product's, and a name that changes within a product is not its name."""
    taken = columns.taken
    if column and column == taken.get("review_id") and columns.reviews_per_value(column, columns.product) > _SHARED:
        del taken["review_id"]
        if not columns.product or columns.is_constant(column):
            taken.setdefault("product_id", column)
    name = taken.get("name") if taken.get("product_id") and "name" not in columns.settled else None
    if name and "product" not in key(name) and not columns.is_constant(name):
        del taken["name"]


def _settle_title(columns: Columns, *, is_one_product: bool) -> None:
    """A title that is constant within each product is the product's."""
    for column in [columns.taken.get("title"), *(each for tier in columns.candidates("title") for each in tier)]:
        if not column or "title" in columns.settled or (reviews := columns.reviews_per_value(column)) <= _SHARED:
            continue
        titles, is_taken = columns.distinct(column), column == columns.taken.get("title")
        if columns.product:
            is_products = columns.is_constant(column, 3 if titles == 1 else _SHARED)
        else:
            has_other = not is_taken or bool(columns.candidates("title"))
            is_products = reviews >= 3 and (has_other or not columns.values(column).is_unique().any())
        if is_products and is_taken:
            columns.taken["title"] = next((each for tier in columns.candidates("title") for each in tier), "")
        is_name = columns.own_key(column) == "title" and 2 * titles > columns.distinct(columns.product)
        if is_products and is_name and not is_one_product:
            columns.taken.setdefault("name", column)


def _settle_name(columns: Columns, column: str | None, *, is_one_product: bool) -> None:
    """A bare `name` is the product's or the reviewer's, and a reviewer's must not be stored."""
    taken = columns.taken
    if not column or column in taken.values() or not len(names := columns.values(column)):
        return
    is_evident = "author" in taken and not key(taken["author"]).endswith(("id", "email"))
    is_evident |= columns.is_mostly(column, r"\b[A-Z]+-?\d|\d[A-Z]")
    if product := taken.get("product_id"):
        further_reviews = (columns.reviews_per_value(product) - 1) * columns.distinct(product)
        is_products = columns.is_constant(column) and (is_evident or further_reviews > 0.5)
    else:
        # Among reviewers, most names occur once, even where one such as "Anonymous" fills half the file.
        is_products = is_evident or 4 * names.is_unique().sum() < names.n_unique()
    if is_products:
        taken.setdefault("name", column)
    if "name" not in taken and "product_id" not in taken and not is_one_product:
        columns.take_known_products("name", [column], are_named_so=True)
        # Many short names that occur once are people, unless the file describes products too.
        are_people = names.is_unique().sum() >= 10 and columns.is_mostly(column, r"^\S+( \S+)?$")
        if "name" not in taken and (not are_people or taken.keys() & {"brand", "category", "price"}):
            raise ReviewdbError(
                f"{columns.file}: {column!r} could name the product or the reviewer. "
                f"Say which with --map name={column} or --map author={column}."
            )
    columns.choose("author", [column] * (column not in taken.values()))


def _look_for_product(columns: Columns) -> None:
    """Before a file is taken to be about one product, make sure that no column says otherwise."""

    def is_shared(column: str) -> bool:
        """An id that reviews share, or words that come in runs: scrapers write one product's reviews together."""
        if column not in unknown or suggests("attribute", column) or columns.reviews_per_value(column) < 3:
            return False
        is_words = not columns.is_mostly(column, r"^[\d\s.,:/TZ+-]+$") and not look_like_dates(columns.sample(column))
        return words(column)[-1:] == ("id",) or (
            is_words and len(columns.values(column).rle()) == columns.distinct(column)
        )

    columns.take_known_products("name", columns.free(), are_named_so=False)
    others = [each for each in columns.free() if not suggests("person", each) and len(columns.values(each))]
    others = [each for each in others if not columns.is_mostly(each, r"(?i)^(true|false|yes|no|\d(\.\d+)?)$")]
    named = [each for each in others if is_vaguely("name", each) and columns.reviews_per_value(each) >= 2]
    columns.choose("name", named if len(named) == 1 else [])
    unknown = columns.unknown()
    likely = [each for each in others if each in named or suggests("product", each) or is_shared(each)]
    if "name" not in columns.taken and (likely := [each for each in likely if columns.distinct(each) > 1]):
        raise ReviewdbError(
            f"{columns.file}: {listed(likely)} may say which product a review is about. "
            "Choose with --map product_id=COLUMN, or name the file's one product with --product NAME."
        )


def _take_date(columns: Columns) -> None:
    def is_date(column: str, *, is_named_so: bool = True) -> bool:
        if not look_like_dates(columns.sample(column), is_named_so=is_named_so):
            return False
        # One day's export has one date, but a date that changes only with the product is the product's.
        if columns.distinct(column) > 1 and "review" not in key(column) and columns.is_constant(column, 3):
            columns.notes.append(f"{column!r} is the same within each product, so it is not the reviews' date")
            return False
        return True

    def is_exact(column: str) -> bool:
        return not columns.is_mostly(column, AGO) and is_date(column)

    columns.take("updated", lambda each: look_like_dates(columns.sample(each)))
    for suits in (is_exact, is_date):
        # Exports give one moment in several ways, so only namesakes are rivals.
        tier = columns.best("date", suits)
        columns.choose("date", [each for each in tier if key(each) == key(tier[0])])
    columns.choose("date", list(filter(None, [columns.taken.get("updated")])))
    if "date" not in columns.taken:
        others = [
            each
            for each in columns.unknown()
            if is_date(each, is_named_so=suggests("date", each) or suggests("time", each))
        ]
        likely = [each for each in others if not suggests("other_date", each)]
        columns.choose("date", [each for each in likely if is_exact(each)] or likely)
        if others and not likely:
            raise columns.question("date", others)
    # Dates that cannot be read are reported.
    columns.take("date", lambda each: has_word("date", each) and not look_like_dates(columns.sample(each)))


def _take_ratings(columns: Columns) -> None:
    @cache
    def numbers(column: str) -> pl.Series:
        """Empty, unless most of the column's values could be ratings."""
        read = parse_ratings(columns.sample(column)).filter(pl.col("number").is_between(-1, 100))["number"]
        return read if 2 * len(read) > len(columns.sample(column)) else read.clear()

    def is_stars(column: str) -> bool:
        may_be_mean = (numbers(column) % 1 != 0).any() or rank("reviews", "rating", columns.own_key(column)) is None
        if len(numbers(column)) and may_be_mean and columns.is_constant(column, 2):
            columns.notes.append(f"{column!r} is the same within each product, so it is not the reviews' stars")
            return False
        return len(numbers(column)) > 0

    def varies(column: str) -> bool:
        return is_stars(column) and not (columns.distinct(column) > 1 and columns.is_constant(column, 3))

    def take_feature_ratings(candidates: list[str]) -> None:
        for column in candidates:
            if column in columns.free() and (feature := _rated_feature(columns, column, numbers(column))):
                columns.taken.setdefault(f"rating_{feature}", column)

    others = columns.unknown() + [each for each in columns.free() if each.lower() == "rating_value"]
    others = [each for each in others if not has_word("figure", columns.own_name(each)) and len(numbers(each))]
    vague = [each for each in others if is_vaguely("rating", each) and not suggests("feature", each)]
    # Alone, `rating_value` may be the stars. Beside `rating_rooms` it is one more feature.
    prefixed = [each for each in others if each.lower().startswith("rating_") and each not in vague]
    if len(prefixed) > 1:
        take_feature_ratings(prefixed)
    for suits in (varies, is_stars):
        columns.choose("rating", columns.best("rating", suits), meaning=lambda values: parse_ratings(values)["number"])
    if "rating" not in columns.taken:
        columns.choose("rating", [each for each in vague if is_stars(each)])
    take_feature_ratings(others)
    # Stars that cannot be read are reported.
    columns.take("rating", lambda each: key(each) in ("rating", "stars") and not len(numbers(each)))
    if "rating" not in columns.taken:
        likely = [each for each in others if each in columns.free() and numbers(each).n_unique() > 2]
        likely = [each for each in likely if numbers(each).is_between(1, 5).all() and is_stars(each)]
        if likely and (likely[1:] or not columns.is_mostly(likely[0], r"(?i)[★⭐/]|star|out of")):
            raise columns.question("rating", likely)
        columns.choose("rating", likely)


def _rated_feature(columns: Columns, column: str, numbers: pl.Series) -> str | None:
    """The feature that a column rates, as in `Cleanliness`, `comfort_rating` or `rating_rooms`."""
    name = [word for word in words(columns.own_name(column)) if not suggests("filler", word)]
    mark = next((place for place, word in enumerate(name) if _RATING_WORD.fullmatch(word)), None)
    feature = "_".join(name if mark is None else name[mark + 1 :] or name[:mark])
    if re.search(r"\d", feature):
        return None
    if name[:1] == ["rating"]:
        return feature
    is_rated = (mark is not None and "score" not in name) or (suggests("feature", feature) and (numbers > 1).any())
    is_own = not suggests("person", column) and not columns.is_constant(column, 5 if mark is None else 3)
    return feature if is_rated and is_own and columns.is_mostly(column, r"\d|★") and (numbers <= 10).all() else None
