"""Short names for products, distinct within each category."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise, takewhile

from reviewdb.loading.catalogue.listings import Listing
from reviewdb.loading.catalogue.titles import Role, squash

_WIDTH = 60
_MOST_WORDS = 6
# A name from a web address: "trail-boot-2".
_SLUG = re.compile(r"[a-z]{3,}(?:-(?:[a-z]+|\d{1,4}))*-[a-z]{3,}(?:-(?:[a-z]+|\d{1,4}))*")


def typical_listing(members: list[Listing]) -> Listing:
    """The listing whose model the product is named after: the commonest, then the most reviewed."""
    named = [listing for listing in members if listing.title] or members
    if len(named) == 1:
        return named[0]
    votes = Counter(_model_key(listing) for listing in named)
    return min(
        named,
        key=lambda listing: (
            bool(listing.model.accessory),
            -votes[_model_key(listing)],
            -len(listing.model.tags),
            -listing.reviews,
            _short_name(listing),
            listing.listing_id,
        ),
    )


def display_names(products: dict[str, Listing]) -> dict[str, str]:
    """A name for each product id. Where two would be alike, what differs is added: at the last, the id."""
    names = {
        product_id: _from_slug(listing) or _short_name(listing) or product_id
        for product_id, listing in products.items()
    }
    details: list[Callable[[str], str]] = [
        lambda product_id: products[product_id].model.sequel,
        lambda product_id: _size(products[product_id]),
        lambda product_id: products[product_id].model.year,
        lambda product_id: _part_number(products[product_id]),
        lambda product_id: f"({product_id})",
    ]
    for detail in details:
        namesakes = defaultdict(list)
        for product_id, name in names.items():
            namesakes[products[product_id].category, name.casefold()].append(product_id)
        for ids in namesakes.values():
            if len(ids) > 1 and len({detail(product_id) for product_id in ids}) > 1:
                for product_id in ids:
                    if detail(product_id) not in names[product_id]:
                        names[product_id] += f" {detail(product_id)}"
    return names


def _from_slug(listing: Listing) -> str:
    name = listing.name or listing.listing_id
    return _shorten(name.replace("-", " ").title()) if len(name) < _WIDTH * 3 and _SLUG.fullmatch(name) else ""


def _model_key(listing: Listing) -> str:
    model = listing.model
    return squash("".join([*model.series, model.code, *model.variant]))


def _size(listing: Listing) -> str:
    size = listing.model.size
    if not size:
        return ""
    return f"{size.key} cu ft" if "cu" in size.text.lower() else f'{size.key}"'


def _part_number(listing: Listing) -> str:
    codes = (token.text for token in listing.title if token.role is Role.CODE and len(token.key) > 5)
    return listing.model.part_number or next(codes, "")


def _short_name(listing: Listing) -> str:
    model = listing.model
    if not listing.title:
        return _shorten(listing.name or "")
    if model.is_place:
        name = listing.name or listing.listing_id
        return _shorten(name if squash(name) == squash("".join(model.series)) else " ".join(model.series))
    # With no brand or code, a word that looks like sales talk may be the name: "Salted Caramel Core".
    is_short = len(listing.title) <= _MOST_WORDS and not (model.brand or model.colours or model.has_own_code)
    if is_short or not (model.is_described or model.code or model.accessory):
        return _shorten(listing.name or listing.listing_id)
    if model.accessory or not (model.code or model.series):
        return _shorten(_opening_words(listing))
    code = f"{model.prefix}-{model.code}" if model.prefix else model.code
    words = [model.brand, *model.series[:4], code, *model.variant[:3], *model.tags[:1]]
    if len(model.series) == 1 and not code:
        # "Galaxy" alone says too little of a Galaxy Camera.
        pairs = pairwise(listing.title)
        words += [kind.text for word, kind in pairs if word.text == model.series[0] and kind.role is Role.KIND][:1]
    if model.generation:
        words.append(f"({model.generation.text})")
    if listing.title[0].role is Role.YEAR:
        words.insert(0, model.year)
    elif model.year and not model.has_own_code:
        words.append(f"({model.year})")
    return _shorten(" ".join(filter(None, words)))


def _opening_words(listing: Listing) -> str:
    """For a title with no model in it: its words as far as the one that says what the thing is."""
    tokens = [token for token in listing.title if token.role not in (Role.TRADEMARK, Role.SALE, Role.BREAK)]
    tokens = tokens[:1] + list(takewhile(lambda token: token.role is not Role.EXTRAS, tokens[1:]))
    brand = listing.model.brand or ""
    tokens = [token._replace(text=brand) if token.key == squash(brand) else token for token in tokens]
    tokens = tokens[:2] + [token for token in tokens[2:] if token.role is not Role.COLOUR]
    if listing.model.accessory or len(tokens) <= _MOST_WORDS:
        return " ".join(token.text for token in tokens)
    words = list(takewhile(lambda token: token.role is not Role.KIND, tokens))
    return " ".join(token.text for token in words[: _MOST_WORDS - 1] + tokens[len(words) : len(words) + 1])


def _shorten(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= _WIDTH else textwrap.wrap(name[: _WIDTH * 2], _WIDTH - 1)[0] + "…"
