"""Takes reviews and products out of the warehouse, and keeps just enough to know them if they come again."""

from collections.abc import Sequence

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.storing.identity import drop_unused
from reviewdb.loading.storing.stages import LOAD, REMOVE
from reviewdb.storage.database import Database


def remove(database: Database, *, reviews: Sequence[str] = (), products: Sequence[str] = ()) -> None:
    """Remove reviews with their copies, and products or listings with their reviews."""
    chosen = {"chosen_reviews": _ids(reviews), "chosen_products": _ids(products)}
    with REMOVE.open(database) as steps:
        unknown = steps.frame("unknown_ids", **chosen)
        for kind, first in unknown.iter_rows():
            others = f" (nor {unknown.height - 1:,} more of the ids)" if unknown.height > 1 else ""
            raise ReviewdbError(f"There is no {kind} {first!r}{others}. Look up its {kind}_id in the table {kind}s.")
        steps.run("chosen_listings", "chosen_postings", "removed_postings", "removed_listings", **chosen)
        database.execute("delete from internal.postings where rowid in (select posting_no from chosen_postings)")
        steps.delete("listing_facts", "listing_id", matching="(from chosen_listings where source is null)")
        steps.run("unused_words", "unused_corrections")
        steps.delete("corrections", "correction_no", matching="unused_corrections")
        # The numbers stay taken, since other stages' caches may hold them.
        database.execute("update internal.vocabulary set word = '#' || word_id where word_id in (from unused_words)")
    with LOAD.open(database) as steps:
        drop_unused(steps)
    # Which review a quoted value came from is not kept, so none stays.
    database.execute("""update emptied_fields set reason = regexp_replace(reason, '(?s)^".*" ', 'the value ')""")


def _ids(ids: Sequence[str]) -> pl.DataFrame:
    return pl.DataFrame({"id": [ids] if isinstance(ids, str) else list(map(str, ids))}, schema={"id": pl.String})
