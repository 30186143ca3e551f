"""Where a warehouse's reports and workbooks were written, so that removing a review can reach them.

They are listed in a file beside the warehouse, because writing a report only reads the warehouse itself.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

Places = dict[Path, dict[str, Any]]


def remembered_places(warehouse: Path) -> Places:
    """Each place that still exists, with the options that it was written with."""
    try:
        listed = json.loads(_listing(warehouse).read_text(encoding="utf-8"))
    except FileNotFoundError:
        return {}
    return {warehouse.parent / name: options for name, options in listed.items() if (warehouse.parent / name).exists()}


def remember_place(warehouse: Path, place: Path, options: dict[str, Any]) -> None:
    folder, listing = warehouse.parent, _listing(warehouse)
    places = remembered_places(warehouse) | {place.resolve(): options}
    # Relative where possible, so that the warehouse's folder can be moved or copied whole.
    listed = {str(each.relative_to(folder) if each.is_relative_to(folder) else each): places[each] for each in places}
    # Someone who may only read the warehouse's folder can still write a report.
    with suppress(OSError):
        draft = listing.with_name(listing.name + ".draft")
        draft.write_text(json.dumps(listed, indent=2), encoding="utf-8")
        draft.replace(listing)


def _listing(warehouse: Path) -> Path:
    return warehouse.with_name(warehouse.name + ".reports")
