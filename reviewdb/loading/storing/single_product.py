"""Names the product of a file that has no column for it."""

import re
from collections.abc import Sequence
from pathlib import Path

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.names import VALUES, key
from reviewdb.loading.inputs.reading import TableReader
from reviewdb.loading.inputs.sources import Found, stem
from reviewdb.storage.stages import Steps

_SETTING = "single_product_files"


def name_single_product(
    steps: Steps, reader: TableReader, given: str | None, others: Sequence[Found], *, has_catalogue: bool
) -> str:
    """An earlier `--product` holds only for the same path, or for a file that has some of the same reviews."""
    table, earlier = reader.table, steps.database.setting(_SETTING, {})
    product = given or earlier.get(table.place)
    if not product and earlier:
        sharing = steps.frame("listings_sharing_reviews", listing_ids=list(earlier.values()))
        product = sharing.item() if sharing.height == 1 else None
    if not product:
        product = table.sheet or (stem(table.path) if table.path else "")
        namesakes = {each.resolve() for each in others if isinstance(each, Path) and stem(each) == product}
        if table.path and not table.sheet and len(namesakes) > 1:
            product = f"{table.path.resolve().parent.name} {product}"
        # Names that differ only in a date or a page may be one product's, or two downloads of different products.
        alike = [each for each in earlier.values() if _subject(each) == _subject(product)]
        is_same = product in alike and _subject(product)
        doubt = reader.choices.product or next((each for each in alike if not is_same), None)
        if doubt or has_catalogue or not product:
            cause = f", and the last file like it was about {doubt!r}" if doubt else ""
            raise ReviewdbError(
                f"{table.name} has no product column{cause}. "
                "Name its one product with --product NAME, or the column with --map product_id=COLUMN."
            )
    steps.database.remember(_SETTING, earlier | {table.place or f"frame of {product}": product})
    return product


def _subject(name: str) -> str:
    return key(re.sub(VALUES["file_name_noise"], "", name.replace("_", " ")))
