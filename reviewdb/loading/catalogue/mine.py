"""The user's own products."""

from collections.abc import Sequence

from reviewdb.errors import ReviewdbError
from reviewdb.storage.database import Database


def choose_mine(database: Database, names: Sequence[str]) -> None:
    """Replace the remembered products or brands. An empty name, or none, forgets them."""
    chosen = [name.strip() for name in ([names] if isinstance(names, str) else names) if name.strip()]
    database.execute(
        "delete from internal.mine; insert into internal.mine select unnest($names::varchar[])", names=chosen
    )
    found = database.select("select unnest(chosen_as) as name from my_products")["name"]
    if unknown := [name for name in chosen if name not in found]:
        raise ReviewdbError(f"No product or brand is called {unknown[0]!r}: give --mine one from the table products.")
