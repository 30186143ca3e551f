"""Names the product of a file that has no column for it."""

import re
from collections.abc import Sequence
from pathlib import Path

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.names import key
from reviewdb.loading.inputs.sources import Found, stem
from reviewdb.loading.inputs.table import Table
from reviewdb.storage.stages import Steps

_SETTING = "single_product_files"
_SAYS_NOTHING = re.compile(r"(reviews?|exports?|data|download|output|results?|part|sheet|all|\d)*")


def name_single_product(
    steps: Steps,
    table: Table,
    given: str | None,
    last_given: str | None,
    others: Sequence[Found],
    *,
    has_catalogue: bool,
) -> str:
    """An earlier `--product` holds only for the same path, or for a file that has some of the same reviews."""
    earlier: dict[str, str] = steps.database.setting(_SETTING, {})
    product = given or earlier.get(table.place)
    if not product and earlier:
        sharing = steps.frame("listings_sharing_reviews", listing_ids=list(earlier.values()))
        product = sharing.item() if sharing.height == 1 else None
    if not product:
        product = table.sheet or (stem(table.path) if table.path else "")
        namesakes = {each.resolve() for each in others if isinstance(each, Path) and stem(each) == product}
        if table.path and not table.sheet and len(namesakes) > 1:
            product = f"{table.path.resolve().parent.name} {product}"
        is_reused = _SAYS_NOTHING.fullmatch(key(product)) and product in earlier.values()
        if last_given or has_catalogue or is_reused or not product:
            cause = f", and the last file like it was about {last_given!r}" if last_given else ""
            raise ReviewdbError(
                f"{table.name} has no product column{cause}. "
                "Name its one product with --product NAME, or the column with --map product_id=COLUMN."
            )
    steps.database.remember(_SETTING, earlier | {table.place or f"frame of {product}": product})
    return product
