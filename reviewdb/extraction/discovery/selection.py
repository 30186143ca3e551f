"""Chooses features from the counts of a sample."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice

import numpy as np

from reviewdb.extraction.domains.descriptions import library_features, unit_vectors
from reviewdb.extraction.domains.discovered import Discovered
from reviewdb.extraction.domains.feature_library import (
    attribute_keys,
    companions,
    library,
    stand_ins,
    synonyms,
    with_stand_ins,
)
from reviewdb.extraction.domains.files import built_in_names, choices, feature_name, read_domain
from reviewdb.extraction.domains.spellings import plurals
from reviewdb.extraction.domains.word_classes import word_class

FEWEST_FEATURES = 8
# The first choice leaves room for what reviewers start to discuss later.
FIRST_FEATURES = 18
MOST_FEATURES = 20
# Shares of the opinions: to be a feature, to stand apart from one that it could count for, and to be a new feature.
LEAST_SHARE = 0.01
PART_SHARE = 0.02
NEW_SHARE = 0.03
# A feature counts if this share of the opinions name its companions, or if it has the larger share by itself.
COMPANION_SHARE = 0.01
LONE_SHARE = 0.03
# A built-in domain must have features for this share of the opinions, where there are enough of them to tell.
LEAST_COVERAGE = 0.67
ENOUGH_OPINIONS = 20
# Nor may it lack a feature of another kind of product that has this share.
FOREIGN_SHARE = 0.06
# The features of its own kind need this share: a shop's customers say "phone" too, but judge no screen or battery.
OWN_SHARE = 0.12
# The cosine above which two words are taken to mean the same.
SYNONYMS = 0.65

# A key of the library, or the words of a feature that it lacks.
_Candidate = str | tuple[str, ...]


@dataclass
class Sample:
    # The reviews that judge each feature of the library. Here and in `nouns`, one that complains counts twice.
    key_counts: Counter[str] = field(default_factory=Counter)
    # Of those, the ones that use one of the library's nouns for it.
    named_counts: Counter[str] = field(default_factory=Counter)
    # The built-in domain whose nouns the reviews use most.
    built_in: str | None = None
    # What reviewers call the product, the commonest first.
    product: list[str] = field(default_factory=list)
    # The reviews that judge each noun that the library lacks, the most judged first.
    nouns: dict[str, int] = field(default_factory=dict)


def fitting_built_in(sample: Sample) -> str | None:
    """Reviews of camera bags say "camera" too, but they judge straps and pockets, and say "this bag"."""
    name, opinions = sample.built_in, sample.key_counts.total()
    if name is None or opinions < ENOUGH_OPINIONS:
        return name
    nouns = [phrase.rpartition(" ")[2] for phrase in sample.product if phrase not in word_class("vague_nouns")]
    lacking = {key: reviews for key, reviews in sample.key_counts.items() if key not in _keys_of(name)}
    foreign = max((lacking[key] for key in lacking.keys() - attribute_keys()), default=0)
    is_named = not nouns or name in map(built_in_nouns().get, nouns)
    is_covered = sum(lacking.values()) <= (1 - LEAST_COVERAGE) * opinions
    is_typical = sum(sample.key_counts[key] for key in _keys_of(name) - attribute_keys()) >= OWN_SHARE * opinions
    return name if is_named and is_covered and is_typical and foreign <= max(FOREIGN_SHARE * opinions, 5) else None


def with_features(earlier: Discovered, sample: Sample, most: int | None = None) -> Discovered:
    """Add the features that the sample judges most to those chosen earlier."""
    kept = len(earlier.library_keys) + len(earlier.new_features)
    most = most or (MOST_FEATURES if kept else FIRST_FEATURES)
    opinions = max(sample.key_counts.total(), 1)
    known = [*earlier.product, *sample.product, *(word for words in earlier.new_features for word in words)]
    new_words = {
        tuple(words): reviews
        for words, reviews in synonym_groups(sample.nouns, unlike=known)
        if reviews >= NEW_SHARE * opinions and feature_name(words[0]) not in (*library(), "overall")
    }
    counts: dict[_Candidate, int] = _without_synonyms(_without_strays(sample), earlier.library_keys)
    for noun in library().keys() & set(sample.product):
        for key in (noun, *synonyms(noun)):
            counts.pop(key, None)
    counts.update(new_words.items())

    def stand_in(candidate: _Candidate) -> str | None:
        others = islice(stand_ins(candidate), 1, None) if isinstance(candidate, str) else ()
        return next((key for key in others if key in counts or key in earlier.library_keys), None)

    def strength(candidate: _Candidate) -> float:
        return counts[candidate] / max(3, opinions * (PART_SHARE if stand_in(candidate) else LEAST_SHARE))

    # Backward elimination: the weakest candidate goes, and its reviews pass to a feature that includes it.
    while counts:
        weakest = min(counts, key=strength)
        chosen = kept + len(counts)
        is_needed = chosen <= FEWEST_FEATURES and (counts[weakest] > 2 or earlier.is_small)
        if chosen <= most and (strength(weakest) >= 1 or is_needed):
            break
        reviews = counts.pop(weakest)
        if (heir := stand_in(weakest)) in counts and stand_ins(weakest)[heir]:
            counts[heir] += reviews
    added = sorted(counts, key=lambda candidate: -counts[candidate])
    return replace(
        earlier,
        product=list(dict.fromkeys([*earlier.product, *sample.product])),
        library_keys=[*earlier.library_keys, *(key for key in added if isinstance(key, str))] or ["value"],
        new_features=[*earlier.new_features, *(list(words) for words in added if isinstance(words, tuple))],
    )


def synonym_groups(phrases: dict[str, int], unlike: list[str]) -> list[tuple[list[str], int]]:
    """Each phrase joins the first that means the same. Vague ones, and those like `unlike`, are dropped."""
    if not phrases:
        return []
    vectors = unit_vectors(phrase.split() for phrase in (*phrases, *unlike))
    own, unwanted = vectors[: len(phrases)], np.concatenate([vectors[len(phrases) :], _vague_vectors()])
    groups: dict[int, list[str]] = defaultdict(list)
    for at, phrase in enumerate(phrases):
        if (unwanted @ own[at]).max() < SYNONYMS:
            groups[next((first for first in groups if own[first] @ own[at] >= SYNONYMS), at)].append(phrase)
    return [(words, sum(phrases[word] for word in words)) for words in groups.values()]


def _without_strays(sample: Sample) -> Counter[str]:
    """Reviewers call a perfume "fresh" and praise an advert's "visibility", but name nothing of food or of cars."""
    opinions = sample.key_counts.total()

    def belongs(key: str) -> bool:
        if sum(sample.named_counts[other] for other in companions(key)) >= COMPANION_SHARE * opinions:
            return True
        return not library()[key].needs and (key in attribute_keys() or sample.key_counts[key] >= LONE_SHARE * opinions)

    return Counter({key: reviews for key, reviews in sample.key_counts.items() if belongs(key)})


def _without_synonyms(counts: Counter[str], chosen: list[str]) -> dict[_Candidate, int]:
    """The keys that are not yet chosen. Of two that mean the same, the less used gives its reviews to the other."""
    totals = dict.fromkeys(chosen, 0)
    for key, reviews in sorted(counts.items(), key=lambda count: (-count[1], count[0])):
        kept = next((each for each in synonyms(key) if each in totals), key)
        totals[kept] = totals.get(kept, 0) + reviews
    return {key: reviews for key, reviews in totals.items() if key not in chosen}


@cache
def built_in_nouns() -> dict[str, str]:
    return {
        form: name
        for name in built_in_names()
        if name != "general"
        for noun in choices(read_domain(name).product)
        for form in (noun, *plurals(noun))
    }


@cache
def _keys_of(built_in: str) -> frozenset[str]:
    taken = with_stand_ins(library_features(read_domain(built_in)))
    return frozenset(key for key, (_, is_included) in taken.items() if is_included)


@cache
def _vague_vectors() -> np.ndarray:
    return unit_vectors([word] for word in word_class("vague_nouns"))
