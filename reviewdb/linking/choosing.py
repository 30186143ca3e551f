"""Decides which product a name means, given the product under review."""

from typing import NamedTuple

from reviewdb.linking.aliases import Aliases, Kind, family_of
from reviewdb.linking.reading import Reading

# With this many models whose codes begin alike, a maker has others that the catalogue lacks.
_FAMILY_SIZE = 3


class Choice(NamedTuple):
    """`named_id` is null for a product outside the catalogue. An unsure choice needs the same text to bear it out."""

    named_id: str | None
    is_sure: bool


def choose(reading: Reading, reviewed: str, aliases: Aliases) -> Choice:
    whole = {alias.name.product_id for alias in reading.candidates if alias.kind is not Kind.PART}
    partial = {alias.name.product_id for alias in reading.candidates} - whole
    if reviewed in whole or (reviewed in partial and not (whole and reading.follows_than)):
        return _itself(reading, reviewed, reviewed in whole)
    brands = {aliases.brand_of[product_id] for product_id in whole | partial}
    is_place = any(alias.kind is Kind.PLACE for alias in reading.candidates)
    if len(whole) != 1 or len(brands) > 1 or (is_place and partial):
        # With no name for the reviewed product, a name that we don't know may well be its own.
        return Choice(None, not reading.is_doubtful and reviewed in aliases.named)
    (rival,) = whole
    if aliases.brand_of[rival] and aliases.brand_of[rival] == aliases.brand_of.get(reviewed):
        return Choice(rival, not reading.is_doubtful or (bool(family_of(reading.model)) and not reading.is_qualified))
    return Choice(
        rival, not reading.is_doubtful and (reading.is_qualified or not _is_contested(reading, reviewed, aliases))
    )


def _itself(reading: Reading, reviewed: str, is_whole: bool) -> Choice:
    if reading.is_former and not (is_whole and family_of(reading.model)):
        return Choice(None, not reading.is_doubtful)
    return Choice(reviewed, True)


def _is_contested(reading: Reading, reviewed: str, aliases: Aliases) -> bool:
    """In a review of a Canon S95, a bare "S60" is likelier an older Canon than the catalogue's Pentax."""
    makers = aliases.families.get(family_of(reading.model), {})
    return len(makers.get(aliases.brand_of.get(reviewed, ""), ())) >= _FAMILY_SIZE
