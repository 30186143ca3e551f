"""Decides which product a name means, given the product under review."""

import re
from collections import Counter
from typing import NamedTuple

from reviewdb.extraction.linking.aliases import Aliases
from reviewdb.extraction.linking.spellings import Kind, Name, family_of
from reviewdb.extraction.linking.windows import Match
from reviewdb.loading.catalogue.titles import squash
from reviewdb.loading.catalogue.vocabulary import ORDINARY_WORDS

# With this many models whose codes begin alike, a maker has others that the catalogue lacks.
_FAMILY_SIZE = 3
# Codes that are as often an engine, a processor, an aperture, a zoom or a decade.
_LOOKALIKE = re.compile(r"[fix]\d{1,2}|v(?:4|6|8|10|12)|\d+[gkmsvwx]")


class Link(NamedTuple):
    # Null for a name outside the catalogue.
    named_id: str | None
    brand: str | None
    # Whether the catalogue shows it to be another product than the reviewed one. Null where it can't tell.
    is_rival: bool | None


def is_name_unmarked(match: Match, has_model: bool) -> bool:
    """Whether words that spell an alias are a name, though no model marked them as one."""
    kinds = {alias.kind for alias in match.candidates}
    if kinds == {Kind.PART} or (not match.is_qualified and _LOOKALIKE.fullmatch(match.key)):
        return False
    return match.is_qualified or Kind.CODE in kinds or not (has_model or match.key in ORDINARY_WORDS)


def disambiguate(match: Match, reviewed: str, is_other: bool | None, aliases: Aliases) -> Link:
    """`is_other` is the model's view, from the wording alone."""
    maker = aliases.maker_of.get(reviewed)
    rival, brand = _only_product(match), match.only_brand()
    own = aliases.own.get((reviewed, match.key))
    is_ours = not match.is_qualified or any(alias.name.maker in (maker, "") for alias in match.candidates)
    if own and match.candidates and (is_ours or own.name.is_inferred):
        is_whole = own.kind is not Kind.PART and (not match.year or own in match.candidates)
        # Only the wording tells "my Accord" from an earlier one, or "the Z5" in a review of the Z5 Pro from a Z5.
        if is_whole and (match.year or not own.name.year):
            return Link(reviewed, own.name.brand or None, False)
        if not is_other and not match.year:
            return Link(reviewed, own.name.brand or None, None)
    if rival and rival.product_id != reviewed:
        family = aliases.families.get(family_of(match.model), Counter())
        # In a review of a Canon S95, a bare "S60" is likelier an older Canon than the catalogue's Pentax.
        is_ambiguous = family[maker or ""] >= _FAMILY_SIZE or (len(match.model) < 3 and len(family) > 2)
        # A product with no name may be the very one that its review names.
        if maker is None and is_other is False:
            return Link(None, brand, None)
        if rival.maker == maker or match.is_qualified or not is_ambiguous:
            return Link(rival.product_id, rival.brand or None, True)
        return Link(None, None, True)
    is_own_brand = bool(maker) and squash(brand or "") == maker
    if is_own_brand and not match.model and not is_other:
        return Link(reviewed, brand, None)
    is_other_brand = not is_own_brand and squash(brand or "") in aliases.brands
    # A code like the catalogue's, or a variant of a listed rival: "5D Mark II" where it has the Mark III.
    is_like_ours = family_of(match.model) in aliases.families or (match.key and not match.candidates and not own)
    is_rival = maker and (is_like_ours or match.year or (is_other_brand and (match.key or not match.model)))
    return Link(None, brand, True if is_rival else None)


def _only_product(match: Match) -> Name | None:
    names = [alias.name for alias in match.candidates if alias.kind is not Kind.PART]
    parts = [alias.name for alias in match.candidates if alias.kind is Kind.PART]
    if not names or len({name.maker for name in (*names, *parts)} - {""}) > 1:
        return None
    if match.key.isalpha() and any(name.is_place or (name.code and not name.variant) for name in parts):
        # "The Nexus" is as likely a Nexus 7 as the one with no number, and "the Hilton" may be either of two.
        names += parts
    elif len({name.product_id for name in names}) > 1:
        # "S7" is the Galaxy S7 and not the Galaxy Tab S7, which would have been written out.
        names = [name for name in names if name.maker] or names
        common = frozenset.intersection(*(name.lines for name in names))
        names = [name for name in names if name.lines == common]
    return names[0] if len({name.product_id for name in names}) == 1 else None
