"""Chooses features from the counts of a sample."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from reviewdb.extraction.domains.descriptions import library_features, unit_vectors
from reviewdb.extraction.domains.discovered import Discovered
from reviewdb.extraction.domains.feature_library import broader, library
from reviewdb.extraction.domains.files import feature_name, read_domain
from reviewdb.extraction.domains.word_classes import word_class

FEWEST_FEATURES = 8
# The first choice leaves room for what reviewers start to discuss later.
FIRST_FEATURES = 18
MOST_FEATURES = 20
# Shares of the opinions on features: to be a feature, to stand apart from a broader one, and to be a new feature.
LEAST_SHARE = 0.01
PART_SHARE = 0.025
NEW_SHARE = 0.015
# A built-in domain must have features for this share of the opinions, where there are enough of them to tell.
LEAST_COVERAGE = 0.75
ENOUGH_OPINIONS = 20
# The cosine above which two words are taken to mean the same.
SYNONYMS = 0.65


@dataclass
class Sample:
    # The reviews that judge each feature of the library.
    key_counts: Counter[str] = field(default_factory=Counter)
    # The built-in domains whose nouns the reviews use, the most used first.
    built_ins: list[str] = field(default_factory=list)
    product: list[str] = field(default_factory=list)
    # The reviews that judge each noun that the library lacks, the most judged first.
    nouns: dict[str, int] = field(default_factory=dict)


def fitting_built_in(sample: Sample) -> str | None:
    """Reviews of camera bags say "camera" too, but they judge straps and pockets."""
    opinions = sample.key_counts.total()
    for name in sample.built_ins[:1]:
        covered = sum(reviews for key, reviews in sample.key_counts.items() if key in _keys_of(name))
        if opinions < ENOUGH_OPINIONS or covered >= LEAST_COVERAGE * opinions:
            return name
    return None


def with_features(earlier: Discovered, sample: Sample, most: int | None = None) -> Discovered:
    """Add the features that the sample judges most to those chosen earlier."""
    kept = len(earlier.library_keys) + len(earlier.new_features)
    most = most or (MOST_FEATURES if kept else FIRST_FEATURES)
    opinions = sample.key_counts.total()
    candidates: list[tuple[int, str | list[str]]] = [(reviews, key) for key, reviews in _folded(sample.key_counts)]
    known = [*earlier.product, *sample.product, *(word for words in earlier.new_features for word in words)]
    candidates += [
        (reviews, words)
        for words, reviews in synonym_groups(sample.nouns, unlike=known)
        if reviews >= NEW_SHARE * opinions and feature_name(words[0]) not in (*library(), "overall")
    ]
    keys, new_features = list(earlier.library_keys), list(earlier.new_features)
    for reviews, feature in sorted(candidates, key=lambda candidate: -candidate[0]):
        chosen = len(keys) + len(new_features)
        if chosen >= most or (chosen >= FEWEST_FEATURES and reviews < max(2, LEAST_SHARE * opinions)):
            break
        if isinstance(feature, list):
            new_features.append(feature)
        elif feature not in keys:
            keys.append(feature)
    product = list(dict.fromkeys([*earlier.product, *sample.product]))
    return replace(earlier, product=product, library_keys=keys or ["value"], new_features=new_features)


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


def _folded(counts: Counter[str]) -> list[tuple[str, int]]:
    """A part gives its reviews to the broader feature, unless it is much discussed, or far more than that one is."""
    totals = Counter({key: reviews for key, reviews in counts.items() if key in library()})
    least = max(PART_SHARE * counts.total(), 3)
    for key, whole in _parts_deepest_first():
        if 0 < totals[key] < least and totals[key] < 4 * totals[whole]:
            totals[whole] += totals.pop(key)
    return sorted(totals.items())


@cache
def _parts_deepest_first() -> list[tuple[str, str]]:
    parts = [(key, entry.part_of) for key, entry in library().items() if entry.part_of]
    return sorted(parts, key=lambda part: -len(list(broader(part[0]))))


@cache
def _keys_of(built_in: str) -> frozenset[str]:
    return frozenset(library_features(read_domain(built_in)))


@cache
def _vague_vectors() -> np.ndarray:
    return unit_vectors([word] for word in word_class("vague_nouns"))
