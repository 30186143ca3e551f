"""A listing, and the reading of a catalogue's names, which needs all of them at once."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from reviewdb.loading.catalogue import vocabulary
from reviewdb.loading.catalogue.brands import Title, find_brands, usual_spellings
from reviewdb.loading.catalogue.models import Model, abbreviates, read_model
from reviewdb.loading.catalogue.titles import Role, Token, squash, tokenise

# Enough for any real title; it bounds the work on a description pasted into the name column.
_TITLE_LIMIT = 400
_HOTEL_GROUP = re.compile(r"(?<=\w),? an? [\w ]+ (?:hotel|resort)$", re.IGNORECASE)


@dataclass
class Listing:
    listing_id: str
    name: str | None
    brand: str | None
    category: str
    price: float | None
    group: str | None
    parent_id: str | None
    pooled_with: str | None
    reviews: int
    former_id: str | None
    title: list[Token] = field(default_factory=list)
    model: Model = field(default_factory=Model)
    merged_by: str | None = None


def read_names(listings: list[Listing]) -> None:
    """Give each listing its `title` and `model`."""
    for listing in listings:
        # An id with a space in it is a name in all but its column.
        name = listing.name or (listing.listing_id if " " in listing.listing_id else "")
        listing.title = tokenise(name[:_TITLE_LIMIT])
    is_place = _places(listings)
    titles = [Title(each.title, each.brand, each.category, each.listing_id in is_place) for each in listings]
    for listing, (brand, rest) in zip(listings, find_brands(titles), strict=True):
        if listing.listing_id in is_place:
            listing.title = tokenise(_HOTEL_GROUP.sub("", (listing.name or listing.listing_id)[:_TITLE_LIMIT]))
            listing.model = Model(brand, series=[token.text for token in listing.title if token.key], is_place=True)
        else:
            listing.model = read_model(brand, listing.title, rest)
    models = [listing.model for listing in listings if not listing.model.is_place]
    spellings = usual_spellings(word for model in models for word in model.series)
    series = {(model.brand, squash(model.series[0])) for model in models if model.series and model.has_own_code}
    series = {(brand, word) for brand, word in series if word not in vocabulary.VARIANTS and len(word) > 2}
    for model in models:
        model.series = [spellings[squash(word)] for word in model.series]
        # A series can be misplaced after the code: "5D Mark III EOS".
        model.variant = [word for word in model.variant if (model.brand, squash(word)) not in series]
    _drop_colour_letters(models)


def _places(listings: list[Listing]) -> set[str]:
    """The hotels and restaurants: those that say so, and their neighbours in a category where many do."""
    named = [listing for listing in listings if listing.title]
    declared = {listing.listing_id for listing in named if _names_a_place(listing.title)}
    sizes = Counter(listing.category for listing in named)
    places = Counter(listing.category for listing in named if listing.listing_id in declared)
    return declared | {each.listing_id for each in named if places[each.category] * 3 > sizes[each.category]}


def _names_a_place(title: list[Token]) -> bool:
    has_specs = any(token.role in (Role.SIZE, Role.CAPACITY, Role.SPEC, Role.KIND, Role.COLOUR) for token in title[1:])
    # A bar or a grill can be bought, too.
    return not has_specs and any(
        token.key in vocabulary.PLACES and token.key not in ("bar", "grill") for token in title
    )


def _drop_colour_letters(models: list[Model]) -> None:
    """TS5A in blue and TS5S in silver are one TS5. One letter alone proves nothing: the X100S comes in silver."""
    families = defaultdict(list)
    for model in models:
        stem, letter = model.code[:-1], model.code[-1:]
        if stem[-1:].isdigit() and not stem.isdigit() and any(abbreviates(letter, each) for each in model.colours):
            families[model.brand, squash(stem)].append(model)
    for family in families.values():
        colours = defaultdict(set)
        for model in family:
            colours[model.code[-1].lower()].add(tuple(model.colours))
        if len(colours) > 1 and len(set(map(frozenset, colours.values()))) > 1:
            for model in family:
                model.code = model.code[:-1]
    for model in models:
        # After a line's prefix, as in DMC-FZ30K, the letter stands for black or for kit.
        if model.prefix and re.search(r"\d[BK]$", model.code):
            model.code = model.code[:-1]
