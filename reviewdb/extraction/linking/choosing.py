"""Decides which product a name means, given the product under review."""

from typing import NamedTuple

from reviewdb.extraction.linking.aliases import Aliases
from reviewdb.extraction.linking.reading import Reading
from reviewdb.extraction.linking.spellings import Kind, Name, family_of

# With this many models whose codes begin alike, a maker has others that the catalogue lacks.
_FAMILY_SIZE = 3


class Choice(NamedTuple):
    """`named_id` is null for a product outside the catalogue. An unsure choice needs the same text to bear it out."""

    named_id: str | None
    is_sure: bool


def choose(reading: Reading, reviewed: str, aliases: Aliases) -> Choice:
    names = [alias.name for alias in reading.candidates if alias.kind is not Kind.PART]
    maker = aliases.maker_of.get(reviewed)
    is_whole = any(name.product_id == reviewed for name in names)
    is_short = reading.key in aliases.short_forms.get(reviewed, ()) and any(
        alias.name.maker == maker for alias in reading.candidates
    )
    if is_short and not is_whole and not reading.follows_than and any(name.code for name in names):
        # In a review of the Z5 Pro, "the Z5" could be either.
        return Choice(None, not reading.is_doubtful)
    if is_whole or (is_short and not (names and reading.follows_than)):
        # "My old Accord" and "my last Rebel" are other products, but "my old S95" is an S95.
        is_other = reading.is_former and not (is_whole and family_of(reading.model))
        return Choice(None, not reading.is_doubtful) if is_other else Choice(reviewed, True)
    rival = _only_product(reading, names)
    if rival is None:
        is_name = not reading.is_doubtful and (
            names or not reading.candidates or not reading.key.isalpha() or _is_series(reading, aliases)
        )
        # Where the reviewed product has no name, a name that we don't know may well be its own.
        return Choice(None, bool(is_name) and maker is not None)
    if (rival.lines, rival.model) in aliases.models_of.get(reviewed, ()) and rival.lines and rival.maker != maker:
        # A Nexus 7 is sold as Google's and as Asus's.
        return Choice(reviewed, True)
    if maker and rival.maker == maker:
        return Choice(rival.product_id, not reading.is_doubtful or reading.is_lookalike)
    family = aliases.families.get(family_of(reading.model), {})
    # In a review of a Canon S95, a bare "S60" is likelier an older Canon than the catalogue's Pentax.
    is_contested = len(family.get(maker or "", ())) >= _FAMILY_SIZE or (len(reading.model) < 3 and len(family) > 2)
    return Choice(rival.product_id, not reading.is_doubtful and (reading.is_qualified or not is_contested))


def _is_series(reading: Reading, aliases: Aliases) -> bool:
    """Whether a part of a name speaks of a product: "my Rebel" does, and the "Grand" of "Grand Vitara" doesn't."""
    openings = ("mark", "mk", *filter(None, (alias.name.maker for alias in reading.candidates)))
    is_place = reading.candidates[0].name.is_place
    return reading.is_qualified or is_place or reading.key in aliases.owners or reading.key.startswith(openings)


def _only_product(reading: Reading, names: list[Name]) -> Name | None:
    makers = {alias.name.maker for alias in reading.candidates} - {""}
    if not names or len(makers) > 1:
        return None
    if any(
        alias.kind is Kind.PART and alias.name.code.isdigit() and not alias.name.variant for alias in reading.candidates
    ):
        # "The Nexus" is as likely a Nexus 7 as the one with no number.
        return None
    if any(alias.kind is Kind.PLACE for alias in reading.candidates):
        names = [alias.name for alias in reading.candidates]
    elif len({name.product_id for name in names}) > 1:
        # "S7" is the Galaxy S7 and not the Galaxy Tab S7, which would have been written out.
        names = [name for name in names if name.maker] or names
        common = frozenset.intersection(*(name.lines for name in names))
        names = [name for name in names if name.lines == common]
    return names[0] if len({name.product_id for name in names}) == 1 else None
