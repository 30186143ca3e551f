"""Where a warehouse's reports and workbooks were written, so that removing a review can reach them.

They are listed in a file beside the warehouse, because writing a report only reads the warehouse itself.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from reviewdb.errors import ReviewdbError
from reviewdb.reporting.destination import MANIFEST

# Templates are code, so only the user's own command may name them.
_OPTIONS = ("brand", "product", "category", "single_file")

Places = dict[Path, dict[str, Any]]


def remembered_places(warehouse: Path) -> Places:
    """Each place that still holds a report, with the options that it was written with."""
    try:
        listed = json.loads(_listing(warehouse).read_text(encoding="utf-8"))
    except FileNotFoundError:
        return {}
    except ValueError:
        raise ReviewdbError(f"{_listing(warehouse)}, the list of earlier reports, is damaged: delete it.") from None
    return {
        place: {name: value for name, value in options.items() if name in _OPTIONS}
        for place, options in ((warehouse.parent / path, options) for path, options in listed.items())
        if place.is_file() or (place / MANIFEST).is_file()
    }


def remember_place(warehouse: Path, place: Path, options: Mapping[str, Any]) -> None:
    folder, listing = warehouse.parent, _listing(warehouse)
    places = remembered_places(warehouse) | {
        place.resolve(): {name: options[name] for name in _OPTIONS if name in options}
    }
    # Relative where possible, so that the warehouse's folder can be moved or copied whole.
    listed = {str(each.relative_to(folder) if each.is_relative_to(folder) else each): places[each] for each in places}
    # Someone who may only read the warehouse's folder can still write a report.
    with suppress(OSError):
        draft = listing.with_name(listing.name + ".draft")
        draft.write_text(json.dumps(listed, indent=2), encoding="utf-8")
        draft.replace(listing)


def _listing(warehouse: Path) -> Path:
    return warehouse.with_name(warehouse.name + ".reports")
