"""Gives a product that has only an id the name that its own reviews agree on."""

import re
from collections import ChainMap, Counter, defaultdict
from itertools import groupby

import polars as pl

from reviewdb.extraction.linking.spellings import family_of
from reviewdb.loading.catalogue.brands import usual_spellings
from reviewdb.loading.catalogue.known_brands import CHAINS, LINES, MAKERS, SELLERS, leading_brand
from reviewdb.loading.catalogue.titles import SPEC_PATTERN, squash
from reviewdb.loading.catalogue.vocabulary import FUNCTION_WORDS, KINDS, ORDINARY_WORDS
from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Steps

_WORD = re.compile(r"[^\W_]+(?:[-.&][^\W_]+)*")
_MOST_WORDS = 5
# Reviews agree on a model if at least this many use it, and they are most of those that use any.
_FEWEST_REVIEWS = 3
# A longer form of it is the name if this share of them write it out.
_FULL_NAME_SHARE = 0.25
_COLUMNS = dict.fromkeys(["product_id", "name", "brand", "model"], pl.String)


def name_products(steps: Steps, options: RefreshOptions) -> None:
    steps.clear("inferred_names", "products")
    listed = steps.database.select("select distinct brand from internal.listed_products where brand <> '' order by 1")
    makers = MAKERS | {squash(brand): brand for brand in listed["brand"]}
    by_product = groupby(steps.frame("own_names").iter_rows(), lambda row: row[0])
    agreed = ((product_id, _agreed_name([row[1:] for row in rows], makers)) for product_id, rows in by_product)
    steps.store("inferred_names", pl.DataFrame([(key, *name) for key, name in agreed if name], _COLUMNS, orient="row"))
    steps.run("products")


def _agreed_name(names: list[tuple[str, list[int]]], makers: dict[str, str]) -> tuple[str, str | None, str] | None:
    """The name, brand and model that most reviews use, given each name as written and the texts that have it."""
    texts_of: dict[str, set[int]] = defaultdict(set)
    models, written = set(), []
    for name, texts in names:
        words = _WORD.findall(re.sub("['’]s$", "", name))[: 2 * _MOST_WORDS]
        for first in range(len(words)):
            for stop in range(first + 1, min(first + _MOST_WORDS, len(words)) + 1):
                keys = [squash(word) for word in words[first:stop]]
                if {keys[0], keys[-1]}.isdisjoint(FUNCTION_WORDS) and keys[-1] not in KINDS:
                    texts_of["".join(keys)].update(texts)
                    written += [" ".join(words[first:stop])] * len(texts)
                    if _is_model(keys, makers):
                        models.add("".join(keys))
    counts = Counter({key: len(texts) for key, texts in sorted(texts_of.items())})
    model = max(sorted(models), key=lambda key: (counts[key], -len(key)), default="")
    voters = set().union(*(texts_of[key] for key in models))
    if counts[model] < _FEWEST_REVIEWS or counts[model] * 2 <= len(voters):
        return None
    least = max(2, _FULL_NAME_SHARE * counts[model])
    full = max(
        (key for key in counts if model in key and counts[key] >= least), key=lambda key: (len(key), counts[key])
    )
    spellings = usual_spellings(written)
    words = spellings[full].split()
    # The brand is the one that is written with the model.
    beside, brands = Counter[str](), ChainMap(makers, CHAINS, LINES)
    for key in counts:
        if model in key and (brand := leading_brand([squash(word) for word in spellings[key].split()], brands)[0]):
            beside[brands[brand]] += counts[key]
    maker = next((brand for brand, _ in beside.most_common(1)), None)
    rest = " ".join(words[leading_brand([squash(word) for word in words], ChainMap(makers, CHAINS))[1] :])
    return " ".join(filter(None, (maker, rest))), maker, spellings[model] if family_of(model) else rest


def _is_model(keys: list[str], makers: dict[str, str]) -> bool:
    """Whether words could name one product: not a brand alone, a shop, a measure or everyday words."""
    key = "".join(keys)
    rest = keys[leading_brand(keys, makers)[1] :]
    is_distinctive = any(word not in ORDINARY_WORDS and word not in SELLERS and len(word) > 1 for word in rest)
    is_word = not key.isdigit() and len(key) > (2 if key.isalpha() else 1) and not re.fullmatch(SPEC_PATTERN, key)
    return is_word and key not in SELLERS and (is_distinctive or 0 < len(rest) < len(keys))
