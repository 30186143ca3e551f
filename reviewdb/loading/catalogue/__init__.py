"""Turns the input's listings into products, and counts each review once."""

import duckdb
import polars as pl

from reviewdb.loading.catalogue.display import display_names, typical_listing
from reviewdb.loading.catalogue.listings import Listing, read_names
from reviewdb.loading.catalogue.merging import merge, product_id
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps

_MODEL_NAMES = pl.Schema(
    [
        *((part, pl.String()) for part in ("product_id", "brand", "prefix", "code", "part_number", "year")),
        *((part, pl.List(pl.String)) for part in ("series", "variant", "tags")),
        *((part, pl.String()) for part in ("generation", "size", "accessory")),
        ("is_place", pl.Boolean()),
    ]
)
_CACHES = (
    *("internal.catalogue_digests", "internal.counted_reviews"),
    *("internal.text_signatures", "internal.compared_texts", "internal.alike_reviews"),
)


def _run(steps: Steps, options: RefreshOptions) -> None:
    steps.clear("split_listings")
    steps.run("split_listings", "described_listings", "listings_digest")
    # Reading titles is slow, and most loads bring only reviews.
    if steps.database.select("from listings_digest except from internal.catalogue_digests").height:
        _assign_products(steps)
        steps.clear("catalogue_digests")
        steps.store("catalogue_digests", steps.frame("listings_digest"))
    steps.run("hashed_ids", "distinct_reviews", "changed_texts", "text_signatures", "changed_buckets")
    for table in ("text_signatures", "compared_texts"):
        steps.keep(table, "text_no", matching="internal.texts")
    steps.keep("counted_reviews", "postings_hash", matching="hashed_ids")
    steps.delete("alike_reviews", "bucket", matching="changed_buckets")
    steps.run("counted_reviews", "copy_candidates", "new_pairs")
    for batch in steps.text_batches("new_pairs"):
        pairs = steps.database.select("from new_pairs where text_no between $first_text and $last_text", **batch)
        steps.store("compared_texts", _compared(pairs, steps.frame("paired_texts", pairs=pairs)))
    steps.run("alike_reviews", "changed_copies")
    steps.database.execute(
        "update internal.counted_reviews set copy_of = original_id, is_copy = original_id is not null"
        " from changed_copies where review_id = copy_id"
    )


def _compared(pairs: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    """Texts are alike if their words have a Jaccard similarity, shared / (a + b - shared), of at least 3/4."""
    words = pl.col("text").str.to_lowercase().str.extract_all(r"[\p{L}\p{N}]+").list.eval(pl.element().hash())
    sets = texts.select("text_no", words=words.list.unique())
    both = pairs.join(sets, on="text_no").join(sets, left_on="earlier_text_no", right_on="text_no")
    own, other = pl.col("words").list, pl.col("words_right").list
    shared = own.set_intersection("words_right").list.len()
    return both.select(*pairs.columns, is_alike=7 * shared >= 3 * (own.len() + other.len()))


def _assign_products(steps: Steps) -> None:
    listings = [Listing(**row) for row in steps.database.select("from described_listings").iter_rows(named=True)]
    read_names(listings)
    products = {product_id(members): members for members in merge(listings)}
    steps.clear("listings", "listed_products", "model_names")
    steps.store("listings", _listing_rows(products))
    steps.store("listed_products", _product_rows(products))
    steps.store("model_names", _model_rows(products).unique(maintain_order=True))


def _listing_rows(products: dict[str, list[Listing]]) -> pl.DataFrame:
    rows = [(each.listing_id, key, each.name, each.merged_by) for key, members in products.items() for each in members]
    return pl.DataFrame(rows, dict.fromkeys(["listing_id", "product_id", "name", "merged_by"], pl.String), orient="row")


def _product_rows(products: dict[str, list[Listing]]) -> pl.DataFrame:
    typical = {key: typical_listing(members) for key, members in products.items()}
    names = display_names(typical)
    rows = []
    for key, members in products.items():
        brands = (each.model.brand for each in sorted([typical[key], *members], key=lambda each: not each.brand))
        price = min((each.price for each in members if each.price is not None), default=None)
        rows.append((key, names[key], next(filter(None, brands), None), typical[key].category, price))
    columns = dict.fromkeys(["product_id", "name", "brand", "category"], pl.String)
    return pl.DataFrame(rows, {**columns, "price": pl.Float64}, orient="row")


def _model_rows(products: dict[str, list[Listing]]) -> pl.DataFrame:
    rows = [
        vars(each.model)
        | {"product_id": key, "size": each.model.size and each.model.size.key}
        | {"generation": each.model.generation and each.model.generation.key}
        for key, members in products.items()
        for each in members
        if each.title
    ]
    return pl.DataFrame({column: [row[column] for row in rows] for column in _MODEL_NAMES}, _MODEL_NAMES)


STAGE = Stage(
    name="catalogue",
    version=4,
    reads=("internal.listing_facts", "internal.postings", "internal.texts"),
    writes=(
        *("listings", "internal.listed_products", "internal.model_names", "internal.split_listings"),
        *_CACHES,
    ),
    steps=(
        *("split_listings", "described_listings", "listings_digest", "hashed_ids", "distinct_reviews"),
        *("changed_texts", "text_signatures", "changed_buckets", "counted_reviews"),
        *("copy_candidates", "new_pairs", "paired_texts", "alike_reviews", "changed_copies"),
    ),
    frames=("pairs",),
    caches=_CACHES,
    # The signatures use DuckDB's hash function, which may change between its releases.
    settings=lambda database, options: duckdb.__version__,
    run=_run,
)
