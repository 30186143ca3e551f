"""Decides which column is which field, from the columns' names and the first batch of rows."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import names
from reviewdb.loading.inputs.dates import look_like_dates
from reviewdb.loading.inputs.names import FIELDS, PRODUCT_FIELDS, Kind, inner_key, key, listed, rank, suggests
from reviewdb.loading.inputs.numbers import parse_ratings
from reviewdb.loading.inputs.table import PROBLEM, input_columns

# A wrong guess at one of these would spoil the results, so two equal candidates are a question.
_CRUCIAL = ("text", "rating", "date", "product_id", "review_id")
_SAMPLE = 500
_PROSE = r"(\S\s+\S.*){4}"


class NoTextError(ReviewdbError):
    """The table holds no reviews."""


class Columns:
    """A table's columns, which fields take one by one. In `settled`, "" means no column."""

    def __init__(
        self, file: str, batch: pl.DataFrame, kind: Kind, settled: Mapping[str, str], known: Callable[[], pl.Series]
    ) -> None:
        self.file, self.kind, self.settled, self.taken = file, kind, settled, dict(settled)
        self.all, self.rows = input_columns(batch), batch.filter(pl.col(PROBLEM).is_null())
        self.known_products = known
        self.notes: list[str] = []
        self.values = cache(lambda column: self.rows[column].filter(self.rows[column].str.contains(r"\S")))
        # The start of the names of the rows' own columns, where the rows lie inside other records.
        self.scope = max((each[: each.rfind("[].") + 3] for each in self.all if "[]." in each), key=len, default="")

    def fields(self) -> dict[str, str]:
        return {field: column for field, column in self.taken.items() if column}

    def free(self) -> list[str]:
        return [each for each in self.all if each not in self.taken.values() and not suggests("reply", each)]

    def product(self) -> str | None:
        return self.taken.get("product_id") or self.taken.get("name")

    def sample(self, column: str) -> pl.Series:
        return self.values(column).gather_every(len(self.values(column)) // _SAMPLE + 1).str.strip_chars()

    def is_mostly(self, column: str, pattern: str) -> bool:
        return 2 * self.sample(column).str.contains(pattern).sum() > len(self.sample(column))

    def own_key(self, column: str) -> str:
        """The key within the review's record, or "" for a column outside it."""
        parts = column.removeprefix(self.scope).split(".") if column.startswith(self.scope) else []
        return key(" ".join([part for part in parts if not suggests("wrapper", part)] or parts))

    def take(self, field: str, suits: Callable[[str], bool] = lambda column: True) -> None:
        """Give the field its best column by name."""
        if field not in self.taken:
            self.choose(field, next(iter(self.candidates(field, suits)), []))

    def choose(self, field: str, columns: Sequence[str]) -> None:
        if rivals := [each for each in columns[1:] if not self.rows[each].equals(self.rows[columns[0]])]:
            if field in _CRUCIAL:
                raise self.question(field, [columns[0], *rivals])
        if columns:
            self.taken[field] = columns[0]

    def question(self, field: str, columns: Sequence[str]) -> ReviewdbError:
        return ReviewdbError(
            f"{self.file}: {listed(columns)} could {'each ' * (len(columns) > 1)}be the {field}. "
            f"Choose with --map {field}=COLUMN" + f", or none with --map {field}=" * (field != "text") + "."
        )

    def candidates(self, field: str, suits: Callable[[str], bool] = lambda column: True) -> list[list[str]]:
        """Free columns that could be the field, in tiers, best first."""
        tiers: dict[tuple[int, ...], list[str]] = {}
        for column in self.free():
            ranks = [each for name in self._keys(field, column) if (each := rank(self.kind, field, name)) is not None]
            if ranks and ((is_empty := self.values(column).is_empty()) or suits(column)):
                is_aside = field == "text" and rank(self.kind, field, self.own_key(column)) is None
                order = (is_empty and key(column) != "text", not column.startswith(self.scope), is_aside, min(ranks))
                tiers.setdefault(order, []).append(column)
        return [tiers[order] for order in sorted(tiers)]

    def take_known_products(self, field: str, columns: Sequence[str], *, are_named_so: bool) -> None:
        """Give the field the column that has most of the products known from elsewhere."""
        # Small numbers match by chance.
        columns = [each for each in columns if are_named_so or not self.is_mostly(each, r"^\d{1,3}(\.0)?$")]
        if field not in self.taken and columns:
            known = self.known_products().implode()
            distinct = {each: self.values(each).unique().str.strip_chars().str.to_lowercase() for each in columns}
            best = max(columns, key=lambda each: distinct[each].is_in(known).sum())
            if (found := distinct[best].is_in(known).sum()) and (are_named_so or 10 * found >= len(distinct[best])):
                self.taken[field] = best

    def take_product_fields(self) -> None:
        # Of several ids, such as a number and a SKU, take the one that joins reviews to products.
        ids = [column for tier in self.candidates("product_id") for column in tier]
        self.take_known_products("product_id", ids if ids[1:] else [], are_named_so=True)
        for field in PRODUCT_FIELDS if self.kind == "reviews" else FIELDS["products"]:
            self.take(
                field,
                lambda column, field=field: (
                    field == "aliases" or not self.is_mostly(column, r"""^\[["'{]|\n|^https?:""")
                ),
            )  # type: ignore[misc]

    def _keys(self, field: str, column: str) -> list[str]:
        if field == "text":
            is_aside = suggests("person", column.rpartition(".")[0]) or suggests(
                "product", inner_key(column.rpartition(".")[0])
            )
            return [self.own_key(column)] + [inner_key(column)] * (column.startswith(self.scope) and not is_aside)
        if column.startswith(self.scope):
            return [self.own_key(column)]
        # Around a list of reviews, "id" and "title" are the product's.
        is_shared = (
            field in (*PRODUCT_FIELDS, "source", "scraped") and not suggests("person", column) and "@" not in column
        )
        return [key(column), inner_key(column), "product" + inner_key(column)] * is_shared


def recognise_products(columns: Columns) -> None:
    columns.take_product_fields()
    columns.take_known_products("product_id", columns.free(), are_named_so=False)
    if not columns.product():
        raise ReviewdbError(
            f"{columns.file} has no column of product ids or names among {listed(columns.all)}. "
            "Name it with --map products.product_id=COLUMN."
        )


def recognise_reviews(columns: Columns, *, is_one_product: bool) -> None:
    _take_text(columns)
    columns.take_product_fields()
    columns.take("source", lambda each: not columns.values(each).str.contains(r"@|^\d+(\.\d+){3}$|^https?:").any())
    for field in ("review_id", "author", "title", "language", "scale", "version", "variant", "country"):
        columns.take(field)
    columns.take("scraped", lambda each: look_like_dates(columns.sample(each)))
    _settle_product(columns, is_one_product=is_one_product)
    _take_date(columns)
    _take_ratings(columns)
    text, product = columns.taken.get("text", ""), columns.product()
    has_reviewers = columns.taken.get("author") or any("review" in key(each) for each in columns.taken.values())
    if key(text) == "description" and "text" not in columns.settled and product and not has_reviewers:
        if columns.rows.height and columns.values(product).is_unique().all():
            raise NoTextError(
                f"{columns.file} seems to describe products. Give it as --products, or confirm with --map text={text}."
            )


def _take_text(columns: Columns) -> None:
    def is_words(column: str) -> bool:
        is_other = columns.is_mostly(column, r"(?i)^(true|false|yes|no|[\d\s.,:/tz+-]+|https?://\S+)$")
        return key(column) == "text" or not is_other

    for field in ("text", "pros", "cons", "translation"):
        columns.take(field, is_words)
    if not (text := columns.taken.get("text") or columns.taken.get("pros") or columns.taken.get("cons")):
        unknown = [each for each in columns.free() if not names.is_known("reviews", key(each))]
        prose = [each for each in unknown if columns.is_mostly(each, _PROSE) and not suggests("other_text", each)]
        # A long name is a review, in a file with no header.
        columns.choose("text", [each for each in prose if len(unknown) < len(columns.all) or len(each.split()) < 4])
        text = columns.taken.get("text")
    if (
        not text
        and not (columns.settled.get("rating") and "text" not in columns.settled)
        and not columns.settled.get("title")
    ):
        raise NoTextError(
            f"{columns.file} has no column of review text among {listed(columns.all)}. Name it with --map text=COLUMN."
        )
    if text and not columns.scope and key(text.rpartition(".")[0]) in ("review", "reviews"):
        columns.scope = text[: text.rfind(".") + 1] * (
            key(text.rpartition(".")[0]) == "reviews" or "rating" not in columns.all
        )


def _distinct(columns: Columns, *chosen: str | None) -> int:
    """How many combinations these columns have, in the rows that have the first."""
    rows = pl.DataFrame([columns.rows[name] for name in dict.fromkeys(chosen) if name])
    return rows.filter(rows.to_series() != "").n_unique() if rows.width else 1


def _follows(columns: Columns, column: str, product: str | None) -> bool:
    """Whether each product has one value in the column."""
    rows = columns.rows.filter(columns.rows[column] != "")
    return _distinct(columns, column, product) <= 1.1 * (rows[product].n_unique() if product else 1)


def _reviews_per_value(columns: Columns, column: str, product: str | None = None) -> float:
    texts = (columns.taken.get(field) for field in ("text", "pros", "cons"))
    return _distinct(columns, column, product, *texts) / max(1, _distinct(columns, column, product))


def _is_products(columns: Columns, column: str, reviews: float) -> bool:
    """Whether the column is constant within each product, over at least this many reviews a product."""
    return (
        _follows(columns, column, columns.product())
        and _reviews_per_value(columns, column, columns.product()) >= reviews
    )


def _settle_product(columns: Columns, *, is_one_product: bool) -> None:
    """`id`, `title` and `name` may each be the review's or the product's, and a reviewer's name must not be stored."""
    taken = columns.taken
    bare = {columns.own_key(each): each for each in columns.all if each not in columns.settled.values()}
    if (column := bare.get("id")) and column == taken.get("review_id"):
        if _reviews_per_value(columns, column, columns.product()) > 1.4:
            del taken["review_id"]
            if not columns.product() or _follows(columns, column, columns.product()):
                taken.setdefault("product_id", column)
    product = taken.get("product_id")
    if product and "name" not in columns.settled and (name := taken.get("name")):
        if "product" not in key(name) and not _follows(columns, name, product):
            del taken["name"]
    if (
        (column := bare.get("title"))
        and "title" not in columns.settled
        and (each := _reviews_per_value(columns, column)) > 1.4
    ):
        has_other = taken.get("title") != column or bool(columns.candidates("title"))
        if columns.product():
            is_name = _is_products(columns, column, 3 if _distinct(columns, column) == 1 else 1.4)
        else:
            is_name = each >= 3 and (has_other or not columns.values(column).is_unique().any())
        if is_name and taken.get("title") == column:
            taken["title"] = ""
            columns.choose(
                "title", [other for tier in columns.candidates("title") for other in tier if other != column]
            )
        if is_name and not is_one_product:
            taken.setdefault("name", column)
    if (column := bare.get("name")) and column not in taken.values() and len(people := columns.values(column)):
        is_evident = "author" in taken and not key(taken["author"]).endswith(("id", "email"))
        is_evident |= columns.is_mostly(column, r"\b[A-Z]+-?\d|\d[A-Z]")
        if product:
            is_name = _follows(columns, column, product) and (is_evident or _reviews_per_value(columns, product) > 1.4)
        else:
            # Among reviewers, most names occur once, even where one such as "Anonymous" fills half the file.
            is_name = is_evident or 4 * people.is_unique().sum() < people.n_unique()
        if is_name and "name" not in taken:
            taken["name"] = column
        elif "name" in taken or "product_id" in taken or is_one_product:
            taken.setdefault("author", column)
        else:
            columns.take_known_products("name", [column], are_named_so=True)
            if "name" not in taken:
                raise ReviewdbError(
                    f"{columns.file}: {column!r} could name the product or the reviewer. "
                    f"Say which with --map name={column} or --map author={column}."
                )
    if not columns.product() and "product_id" not in taken and not is_one_product:
        _look_for_product(columns)
    # A map's own kinds of venue would leave each with no rival.
    if "category" not in columns.settled and key(taken.get("category", "")) != "category":
        if suggests("place", columns.product() or ""):
            taken.pop("category", None)


def _look_for_product(columns: Columns) -> None:
    """Before a file is taken to be about one product, make sure that no column says otherwise."""
    columns.take_known_products("name", columns.free(), are_named_so=False)
    others = [each for each in columns.free() if not suggests("person", each) and len(columns.values(each))]
    others = [each for each in others if not columns.is_mostly(each, r"(?i)^(true|false|yes|no|\d(\.\d+)?)$")]
    named = [each for each in others if names.is_vaguely("name", key(each)) and _reviews_per_value(columns, each) >= 2]
    if "name" not in columns.taken and len(named) == 1 and key(named[0]) != "location":
        columns.taken["name"] = named[0]
    likely = [each for each in others if suggests("product", each) or (each in named and key(each) != "location")]
    if "name" not in columns.taken and (likely := [each for each in likely if _distinct(columns, each) > 1]):
        raise ReviewdbError(
            f"{columns.file}: {listed(likely)} may say which product a review is about. "
            "Choose with --map product_id=COLUMN, or name the file's one product with --product NAME."
        )


def _take_date(columns: Columns) -> None:
    def is_date(column: str, *, counts: bool = True) -> bool:
        if not look_like_dates(columns.sample(column), counts=counts):
            return False
        # One day's export has one date, but a date that changes only with the product is the product's.
        is_products = (
            _distinct(columns, column) > 1 and "review" not in key(column) and _is_products(columns, column, 3)
        )
        columns.notes += [f"{column!r} is the same within each product, so it is not the reviews' date"] * is_products
        return not is_products

    def is_exact(column: str) -> bool:
        return not columns.is_mostly(column, "(?i)" + names.VALUES["ago"]) and is_date(column)

    columns.take("updated", lambda each: look_like_dates(columns.sample(each)))
    for suits in (is_exact, is_date):
        if "date" not in columns.taken and (tiers := columns.candidates("date", suits)):
            # Exports often give one moment twice: as text and as a number, or in two time zones.
            columns.choose("date", tiers[0][:1] if all("review" in key(each) for each in tiers[0]) else tiers[0])
    if "date" not in columns.taken:
        others = [each for each in columns.free() if columns.own_key(each) and not suggests("other_date", each)]
        others = [each for each in others if is_date(each, counts=bool(re.search("date|time", key(each))))]
        others = [each for each in others if is_exact(each)] or others
        columns.choose("date", [columns.taken["updated"]] if columns.taken.get("updated") else others)
    # Dates that cannot be read are reported.
    columns.take("date", lambda each: "date" in key(each) and not look_like_dates(columns.sample(each)))


def _take_ratings(columns: Columns) -> None:
    @cache
    def parsed(column: str) -> pl.DataFrame:
        ratings = parse_ratings(columns.sample(column)).filter(pl.col("number").is_between(-1, 100))
        return ratings if 2 * ratings.height > len(columns.sample(column)) else ratings.clear()

    def is_stars(column: str) -> bool:
        is_mean = (parsed(column)["number"] % 1 != 0).any() or rank(
            "reviews", "rating", columns.own_key(column)
        ) is None
        is_mean = is_mean and parsed(column).height > 0 and _is_products(columns, column, 2)
        columns.notes += [f"{column!r} is the same within each product, so it is not the reviews' stars"] * is_mean
        return parsed(column).height > 0 and not is_mean

    columns.take("rating", is_stars)
    others = [each for each in columns.free() if columns.own_key(each) and not suggests("figure", each)]
    others = [each for each in others if suggests("feature", each) or not names.is_known("reviews", columns.own_key(each))]
    others = [each for each in others if parsed(each).height]
    vague = [each for each in others if names.is_vaguely("rating", key(each)) and not suggests("feature", each)]
    if "rating" not in columns.taken:
        columns.choose("rating", [each for each in vague if is_stars(each)])
    for column in others:
        words = names.words(column.removeprefix(columns.scope))
        marks = [place for place, word in enumerate(words) if re.fullmatch("(sub)?ratings?|stars?|scores?", word)]
        feature = "_".join((words[marks[0] + 1 :] or words[: marks[0]]) if marks else words)
        is_number = columns.is_mostly(column, r"\d|★") and parsed(column)["number"].is_between(-1, 10).all()
        is_rated = (bool(marks) and "score" not in words) or (
            suggests("feature", feature) and (parsed(column)["number"] > 1).any()
        )
        is_own = words[0] == "rating" or not (
            suggests("person", column) or _is_products(columns, column, 3 if marks else 5)
        )
        if (
            column not in columns.taken.values()
            and feature
            and is_own
            and is_rated
            and (is_number or words[0] == "rating")
        ):
            columns.taken.setdefault(f"rating_{feature}", column)
    # Stars that cannot be read are reported.
    columns.take("rating", lambda each: key(each) in ("rating", "stars") and not parsed(each).height)
    if "rating" not in columns.taken:
        likely = [each for each in others if each in columns.free() and parsed(each)["number"].n_unique() > 2]
        likely = [each for each in likely if parsed(each)["number"].is_between(1, 5).all() and is_stars(each)]
        if len(likely) == 1 and columns.is_mostly(likely[0], r"(?i)[★⭐/]|star|out of"):
            columns.taken["rating"] = likely[0]
        elif likely:
            raise columns.question("rating", likely)
