"""Decides which listings are one product."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from reviewdb.loading.catalogue.listings import Listing
from reviewdb.loading.catalogue.models import Model, variant_key
from reviewdb.loading.catalogue.titles import squash

Words = tuple[str, ...]


def merge(listings: list[Listing]) -> list[list[Listing]]:
    """Each product's listings. Those that the user put in a group are that group, no more and no less."""
    free = {listing.listing_id: listing for listing in listings if not listing.group}
    products = _Products(listings)
    for members in _bucket([each for each in listings if each.group], _group_key):
        products.join(members, "group")
    for members in _bucket(free.values(), lambda listing: listing.parent_id or listing.listing_id):
        products.join(members, "parent")
    for listing in free.values():
        original = free.get(listing.pooled_with or "")
        if original and original.category == listing.category:
            products.join([listing, original], "reviews")
    for members in _same_models(free.values()):
        products.join(members, "name")
    return products.members()


def _group_key(listing: Listing) -> str:
    return " ".join((listing.group or "").casefold().split())


def product_id(members: list[Listing]) -> str:
    """The id that most of the reviews had before, or else that of the listing with most reviews."""
    ids = {listing.listing_id for listing in members}
    former: Counter[str] = Counter()
    for listing in members:
        if listing.former_id in ids:
            former[listing.former_id] += listing.reviews
    weights = former or {listing.listing_id: listing.reviews for listing in members}
    return min(weights, key=lambda each: (-weights[each], each))


class _Products:
    """Disjoint sets of listings."""

    def __init__(self, listings: list[Listing]) -> None:
        self._sets = {listing.listing_id: [listing] for listing in listings}

    def join(self, listings: list[Listing], reason: str) -> None:
        for other in listings[1:]:
            smaller, larger = sorted((self._sets[listings[0].listing_id], self._sets[other.listing_id]), key=len)
            if smaller is not larger:
                larger.extend(smaller)
                self._sets.update((listing.listing_id, larger) for listing in smaller)
                for listing in (listings[0], other):
                    listing.merged_by = listing.merged_by or reason

    def members(self) -> list[list[Listing]]:
        return [members for listing_id, members in self._sets.items() if members[0].listing_id == listing_id]


def _bucket(listings: Iterable[Listing], key: Callable[[Listing], Hashable]) -> list[list[Listing]]:
    buckets = defaultdict(list)
    for listing in listings:
        buckets[listing.category, key(listing)].append(listing)
    return list(buckets.values())


def _same_models(listings: Iterable[Listing]) -> Iterator[list[Listing]]:
    named = [listing for listing in listings if listing.model.wording]
    for members in _bucket(named, lambda listing: _identity(listing.model)):
        if len(members) > 1 and any(each.model.is_described or each.model.has_own_code for each in members):
            alike = [members]
            for detail in (_series, _prefix, _size, _year, _sequel):
                alike = [part for group in alike for part in _split(group, detail)]
            yield from alike
    # Spacing can hide a code from `_identity`: "iPad2" is "iPad 2", and "EOS-M" is "EOS M".
    goods = [listing for listing in named if not listing.model.accessory]
    for members in _bucket(goods, lambda listing: _letters(listing.model)):
        if len({listing.model.code for listing in members}) > 1:
            yield from _split(members, _size)


def _letters(model: Model) -> Hashable:
    name = "".join([*model.series, model.prefix, model.code, *model.variant, model.part_number])
    return model.brand, squash(name), name.count("."), model.year, model.generation and model.generation.key


def _identity(model: Model) -> Hashable:
    brand = squash(model.brand or "")
    if not model.code or model.accessory or not (brand or model.series or model.has_own_code):
        return brand, model.wording
    generation = model.generation and model.generation.key
    # Digits are kept apart, or a "K-5 II" would be a "K-52", and a "Note 10.1" a "Note 101".
    variant = re.sub(r"^(?=\d)", " ", variant_key(model.variant))
    code = (model.code if model.code.replace(".", "").isdigit() else squash(model.code)) + variant
    if model.has_own_code:
        return brand, code, generation
    return brand, code, generation, _series(model)[-1:], squash(model.part_number), model.year


def _series(model: Model) -> Words:
    return tuple(squash(word) for word in model.series)


def _prefix(model: Model) -> Words:
    return (model.prefix,) if model.prefix else ()


def _sequel(model: Model) -> Words:
    return (squash(model.sequel),) if model.sequel else ()


def _year(model: Model) -> Words:
    return (model.year,) if model.year else ()


def _size(model: Model) -> Words:
    return (model.size.key,) if model.size else ()


def _split(members: list[Listing], detail: Callable[[Model], Words]) -> list[list[Listing]]:
    """Part listings by a detail that titles shorten or omit. A short form joins the one full form that ends with it."""
    forms = {detail(listing.model) for listing in members}
    if any(listing.model.is_described for listing in members):
        endings = {form[start:] for form in forms for start in range(1, len(form) + 1)}
        completions = defaultdict(list)
        for form in forms - endings:
            for start in range(len(form) + 1):
                completions[form[start:]].append(form)
        full = {form: completions[form][0] for form in forms if len(completions[form]) == 1}
    else:
        # Bare names are taken at their word: a "Mazdaspeed Mazda3" is no "Mazda3" written out in full.
        full = {}
    return _bucket(members, lambda listing: full.get(detail(listing.model), detail(listing.model)))
