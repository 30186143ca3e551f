"""Recognises the columns of a file of reviews, where `id`, `name` and `title` may or may not be the product's."""

import re

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.column_names import PERSON_NAMES, REVIEW_NAMES, key, rated_feature
from reviewdb.loading.inputs.columns import Columns, Hints, listed

_KNOWN = set().union(*REVIEW_NAMES.values())
_OTHER_PROSE = re.compile(r"repl(y|ies)|respon|answer|address|bio|note|description|feature|categor|name|title")
_PRODUCT_WORD = re.compile(r"produ[ckt]|item|artic|artik|model|sku|asin|hotel|business")
_MODEL_NUMBER = r"\b[A-Z]+-?\d|\d[A-Z]"


def recognise_reviews(file: str, batch: pl.DataFrame, hints: Hints) -> dict[str, str]:
    """Each field's column in a file of reviews."""
    columns = Columns(file, batch, "reviews", hints)
    text = _take_text(columns)
    if key(text.rpartition(".")[0]) not in ("text", "content", "body"):
        columns.scope = text[: text.rfind(".") + 1]
    for column in columns.free():
        if (feature := rated_feature(column.removeprefix(columns.scope))) and columns.is_mostly(column, r"\d|★"):
            columns.taken.setdefault(f"rating_{feature}", column)
    columns.take_product_id()
    for field in REVIEW_NAMES:
        columns.take(field)
    _settle_id(columns)
    _settle_title(columns)
    _settle_name(columns)
    if not columns.product_column() and not hints.is_one_product and "product_id" not in columns.taken:
        _look_for_product(columns)
    _refuse_catalogue(columns)
    return columns.fields()


def _take_text(columns: Columns) -> str:
    columns.take("text")
    if text := columns.taken.get("text"):
        return text
    unknown = [column for column in columns.free() if key(column) not in _KNOWN]
    prose = [column for column in unknown if len(columns.values(column)) and columns.is_mostly(column, r"(\S\s.*){5}")]
    if len(prose) > 1:
        raise columns.ambiguity("text", prose)
    # With no known name at all, the first row may be a review and not a header.
    if not prose or len(unknown) == len(columns.all) or _OTHER_PROSE.search(key(prose[0])):
        raise ReviewdbError(
            f"{columns.file} has no column of review text among {listed(columns.all)}. Name it with --map text=COLUMN."
        )
    columns.taken["text"] = prose[0]
    return prose[0]


def _called(columns: Columns, name: str) -> str | None:
    """The column with just this name, if it has values and the user has not said what it is."""
    others = [column for column in columns.all if column not in columns.hints.mapped.values()]
    called = [column for column in others if key(column.removeprefix(columns.scope)) == name]
    return next((column for column in called if len(columns.values(column))), None)


def _distinct(columns: Columns, *names: str) -> int:
    """How many combinations these columns have, in the rows that have the first."""
    rows = pl.DataFrame([columns.rows[name] for name in dict.fromkeys(names)])
    return rows.filter(columns.rows[names[0]] != "").n_unique()


def _follows(columns: Columns, column: str, product: str) -> bool:
    """Whether each product has one value in the column."""
    return _distinct(columns, column, product) <= 1.1 * _distinct(columns, product)


def _repeats(columns: Columns, column: str) -> bool:
    return _distinct(columns, column) <= 0.7 * _distinct(columns, column, columns.taken["text"])


def _settle_id(columns: Columns) -> None:
    """An `id` that different reviews of a product share is not a review's."""
    column = _called(columns, "id")
    if column is None or column != columns.taken.get("review_id"):
        return
    product = columns.product_column() or column
    if _distinct(columns, column, product) < 0.7 * _distinct(columns, column, product, columns.taken["text"]):
        del columns.taken["review_id"]
        if _follows(columns, column, product):
            columns.taken.setdefault("product_id", column)


def _settle_title(columns: Columns) -> None:
    """A `title` that stays the same from review to review is the product's, as for books and films."""
    column = _called(columns, "title")
    if column is None or "name" in columns.taken or columns.hints.is_one_product or not _repeats(columns, column):
        return
    product = columns.taken.get("product_id")
    titles = _distinct(columns, column)
    if product:
        is_name = titles > 1 and titles >= 0.8 * _distinct(columns, product) and _follows(columns, column, product)
    else:
        has_other_title = columns.taken.get("title") != column or bool(columns.candidates("title"))
        is_name = has_other_title and titles <= 0.2 * len(columns.values(column))
    if is_name:
        columns.taken["name"] = column
        if columns.taken.get("title") == column:
            del columns.taken["title"]
            columns.take("title")


def _settle_name(columns: Columns) -> None:
    """A `name` may be the product's or the reviewer's, and a reviewer's must not be stored."""
    taken = columns.taken
    product, name = taken.get("product_id"), taken.get("name")
    is_guessed = name and "name" not in columns.hints.mapped and "product" not in key(name)
    if product and name and is_guessed and not _follows(columns, name, product):
        del taken["name"]
    column = _called(columns, "name")
    if column is None or column in taken.values():
        return
    if "name" not in taken and _names_products(columns, column):
        taken["name"] = column
    elif "name" in taken or "product_id" in taken or columns.hints.is_one_product:
        taken.setdefault("author", column)
    else:
        columns.take_by_known_products("name", [column], are_named_so=True)
        if "name" not in taken:
            raise ReviewdbError(
                f"{columns.file}: {column!r} could name the product or the reviewer. "
                f"Say which with --map name={column} or --map author={column}."
            )


def _names_products(columns: Columns, column: str) -> bool:
    is_evident = any(key(other) in PERSON_NAMES for other in columns.all) or columns.is_mostly(column, _MODEL_NUMBER)
    if product := columns.taken.get("product_id"):
        return _follows(columns, column, product) and (is_evident or _repeats(columns, product))
    # Among reviewers, most names occur once, even where one such as "Anonymous" fills half the file.
    names = columns.values(column)
    return is_evident or 4 * names.is_unique().sum() < names.n_unique()


def _refuse_catalogue(columns: Columns) -> None:
    """A products file, say in the same folder, has one `description` for each product, and no reviewers."""
    text, product = columns.taken["text"], columns.product_column()
    if key(text) != "description" or "text" in columns.hints.mapped or not product:
        return
    has_reviewers = "author" in columns.taken or any("review" in key(column) for column in columns.taken.values())
    if not has_reviewers and len(columns.values(product)) and columns.values(product).is_unique().all():
        raise ReviewdbError(
            f"{columns.file} seems to describe products. Give it as --products, or confirm with --map text={text}."
        )


def _look_for_product(columns: Columns) -> None:
    """Before a file is taken to be about one product, make sure that no column says otherwise."""
    columns.take_by_known_products("name", columns.free(), are_named_so=False)
    if "name" in columns.taken:
        return
    likely = [
        column
        for column in columns.free()
        if _PRODUCT_WORD.search(key(column))
        and columns.values(column).n_unique() > 1
        and not columns.is_mostly(column, r"(?i)^(true|false|yes|no|\d(\.\d+)?)$")
    ]
    if likely:
        raise ReviewdbError(
            f"{columns.file}: {listed(likely)} may say which product a review is about. "
            "Choose with --map product_id=COLUMN, or name the file's one product with --product NAME."
        )
