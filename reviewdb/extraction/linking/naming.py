"""Gives a product that has only an id the name that its own reviews agree on."""

import re
from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby

import polars as pl

from reviewdb.extraction.linking.spellings import family_of
from reviewdb.loading.catalogue.brands import usual_spellings
from reviewdb.loading.catalogue.known_brands import CHAINS, LINES, MAKERS, SELLERS, leading_brand
from reviewdb.loading.catalogue.titles import SPEC_PATTERN, squash
from reviewdb.loading.catalogue.vocabulary import FUNCTION_WORDS, KINDS, ORDINARY_WORDS, PLACES
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Steps

_WORD = re.compile(r"[^\W_]+(?:[-.&][^\W_]+)*")
_SPEC = re.compile(SPEC_PATTERN)
_NOT_AT_ENDS = FUNCTION_WORDS | KINDS | PLACES
_MOST_WORDS = 5
# Reviews agree on a model if at least this many use it, and twice as many as use any other.
_FEWEST_REVIEWS = 3
_MOST_REVIEWS = 100
# A longer form of it is the name if this share of them write it out.
_FULL_NAME_SHARE = 0.25
# A word that the reviews of more products use is a town, a landmark or a standard.
_MOST_PRODUCTS = 3
_COLUMNS = dict.fromkeys(["product_id", "name", "brand", "model"], pl.String)


@dataclass
class _Phrase:
    """A run of words within the names of one product's reviews."""

    keys: list[str]
    texts: set[int] = field(default_factory=set)
    written: list[str] = field(default_factory=list)
    # How often it is written with a noun for the thing, by form: "Hotel {}", "{} Inn", or "{}" for "Lumo camera".
    with_noun: Counter[str] = field(default_factory=Counter)
    products: int = 0

    @property
    def spelling(self) -> str:
        return next(iter(usual_spellings(self.written).values()))


def name_products(steps: Steps, options: RefreshOptions) -> None:
    steps.clear("inferred_names", "products")
    listed = steps.database.select("select distinct brand from internal.listed_products where brand <> '' order by 1")
    makers = MAKERS | {squash(brand): brand for brand in listed["brand"]}
    names = steps.frame("own_names", fewest_reviews=_FEWEST_REVIEWS, most_reviews=_MOST_REVIEWS)
    by_product = groupby(names.iter_rows(), lambda row: row[0])
    agreed = ((key, _agreed_name(_phrases(row[1:] for row in rows), makers)) for key, rows in by_product)
    steps.store("inferred_names", pl.DataFrame([(key, *name) for key, name in agreed if name], _COLUMNS, orient="row"))
    steps.run("products")


def _phrases(names: Iterable[tuple[int, str, str, str, int]]) -> dict[str, _Phrase]:
    phrases: dict[str, _Phrase] = {}
    for text_no, name, before, after, products in names:
        words = _WORD.findall(re.sub("['’]s$", "", name))[: 2 * _MOST_WORDS]
        keys = [before, *map(squash, words), after]
        for first in range(len(words)):
            for stop in range(first + 1, min(first + _MOST_WORDS, len(words)) + 1):
                inside = keys[first + 1 : stop + 1]
                if not _NOT_AT_ENDS.isdisjoint((inside[0], inside[-1])) or _SPEC.fullmatch(inside[-1]):
                    continue
                phrase = phrases.setdefault("".join(inside), _Phrase(inside))
                phrase.texts.add(text_no)
                phrase.written.append(" ".join(words[first:stop]))
                phrase.products = max(phrase.products, products)
                phrase.with_noun.update(_forms(keys[first], keys[stop + 1]))
    return phrases


def _forms(before: str, after: str) -> list[str]:
    forms = {f"{before.title()} {{}}": before in PLACES, f"{{}} {after.title()}": after in PLACES, "{}": after in KINDS}
    return [form for form, applies in forms.items() if applies]


def _agreed_name(phrases: dict[str, _Phrase], makers: dict[str, str]) -> tuple[str, str | None, str] | None:
    """The name, the brand and the model: a code if the reviews use any, or else words."""
    common = {key: phrase for key, phrase in phrases.items() if len(phrase.texts) >= _FEWEST_REVIEWS}
    is_coded = any(map(family_of, common))
    models = [key for key, phrase in phrases.items() if (family_of(key) if is_coded else _is_name(phrase, makers))]
    ranked = sorted(models, key=lambda key: (-len(phrases[key].texts), len(key), key))
    if not ranked or ranked[0] not in common:
        return None
    model, uses = ranked[0], len(phrases[ranked[0]].texts)
    longer = {key: phrase for key, phrase in sorted(phrases.items()) if model in key}
    rivals = (key for key in ranked if key not in model and not any(key in each for each in longer))
    if any(2 * len(phrases[key].texts) > uses for key in rivals):
        return None
    least = max(2, _FULL_NAME_SHARE * uses)
    full = longer[max((key for key in longer if len(longer[key].texts) >= least), key=len)]
    maker = _maker(longer.values(), ChainMap(makers, CHAINS, LINES))
    # The usual spelling of "HP 11" may be one word.
    words = full.spelling.split()
    rest = " ".join(words[leading_brand([*map(squash, words)], ChainMap(makers, CHAINS))[1] :])
    name = " ".join(filter(None, (maker, rest)))
    form = max(sorted(full.with_noun), key=full.with_noun.__getitem__, default="{}")
    return form.format(name), maker, phrases[model].spelling if is_coded else rest


def _maker(phrases: Iterable[_Phrase], brands: Mapping[str, str]) -> str | None:
    """The brand that is most often written with the model."""
    uses: dict[str, int] = defaultdict(int)
    for phrase in phrases:
        if key := leading_brand(phrase.keys, brands)[0]:
            uses[brands[key]] += len(phrase.texts)
    return max(uses, key=uses.__getitem__, default=None)


def _is_name(phrase: _Phrase, makers: dict[str, str]) -> bool:
    """Whether words name one product: a maker's model, a chain, or rare words beside a noun such as "hotel"."""
    key, length = leading_brand(phrase.keys, makers)
    if key:
        return length < len(phrase.keys) and key not in SELLERS and phrase.products <= _MOST_PRODUCTS
    if "".join(phrase.keys) in CHAINS:
        return True
    is_rare = phrase.products <= _MOST_PRODUCTS and any(
        key not in ORDINARY_WORDS and len(key) > 2 for key in phrase.keys
    )
    return is_rare and phrase.with_noun.total() >= 2
