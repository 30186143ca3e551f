"""Takes reviews and products out of the warehouse."""

from collections.abc import Sequence

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.storage.database import Database


def remove(database: Database, *, reviews: Sequence[str] = (), products: Sequence[str] = ()) -> int:
    """Remove reviews with their copies, and products or listings with their reviews. Returns the reviews removed."""
    chosen = {"chosen_reviews": _ids(reviews), "chosen_products": _ids(products)}
    unknown = database.frame("stages/load/unknown_ids", **chosen)
    if unknown.height:
        kind, first = unknown.row(0)
        others = f" (nor {unknown.height - 1:,} more of the ids)" if unknown.height > 1 else ""
        raise ReviewdbError(f"There is no {kind} {first!r}{others}. Look up its {kind}_id in the table {kind}s.")
    removed = database.frame("stages/load/remove", **chosen).item()
    database.run("stages/load/drop_unused_texts")
    return removed


def _ids(ids: Sequence[str]) -> pl.DataFrame:
    return pl.DataFrame({"id": [ids] if isinstance(ids, str) else list(map(str, ids))}, schema={"id": pl.String})
