"""Names the product of a file that has no column for it."""

import hashlib
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.column_names import words
from reviewdb.loading.inputs.sources import Found, stem
from reviewdb.loading.inputs.table import Table
from reviewdb.storage.database import Database

_SETTING = "single_product_files"
_EMPTY_WORDS = {
    "review",
    "reviews",
    "export",
    "data",
    "download",
    "output",
    "part",
    "sheet",
    "all",
    "new",
    "week",
    "copy",
}
_FIX = "Name its product with --product NAME, or its product column with --map product_id=COLUMN."


def _place(table: Table) -> str:
    """Stands for a file's path, which a warehouse that is passed on should not reveal."""
    if table.path is None:
        return ""
    return hashlib.sha256(os.fsencode(f"{table.path.resolve()} {table.sheet}")).hexdigest()[:16]


class SingleProducts:
    """An earlier `--product` holds only for the same path, or for a file that has some of the same reviews."""

    def __init__(self, database: Database, sources: Sequence[Found], *, has_catalogue: bool) -> None:
        self._database = database
        self._has_catalogue = has_catalogue
        self._stems = Counter(map(stem, {source.resolve() for source in sources if isinstance(source, Path)}))

    def name(self, table: Table, given: str | None, last_given: str | None) -> str:
        """The product of the staged table. `last_given` is the last `--product` for a file with these columns."""
        earlier: dict[str, str] = self._database.setting(_SETTING, {})
        place = _place(table)
        product = given or earlier.get(place) or self._by_shared_reviews(earlier)
        product = product or self._by_file_name(table, last_given, earlier)
        self._database.remember(_SETTING, earlier | {place or f"frame of {product}": product})
        return product

    def _by_shared_reviews(self, earlier: dict[str, str]) -> str | None:
        if not earlier:
            return None
        sharing = self._database.frame("stages/load/listings_sharing_reviews", listing_ids=list(earlier.values()))
        return sharing.item() if sharing.height == 1 else None

    def _by_file_name(self, table: Table, last_given: str | None, earlier: dict[str, str]) -> str:
        if last_given:
            raise ReviewdbError(
                f"{table.name} has no product column, and the last file like it was about {last_given!r}. "
                "Name this one's product with --product NAME."
            )
        if table.path is None or self._has_catalogue:
            raise ReviewdbError(f"{table.name} has no product column. {_FIX}")
        name = table.sheet or stem(table.path)
        if not table.sheet and self._stems[name] > 1:
            return f"{table.path.resolve().parent.name} {name}"
        says_nothing = all(word.rstrip("0123456789") in {"", *_EMPTY_WORDS} for word in words(name))
        if says_nothing and name in earlier.values():
            raise ReviewdbError(f"{table.name} has no product column, and another file had the same name. {_FIX}")
        return name
