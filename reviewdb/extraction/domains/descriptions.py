"""Works out which features of the library a user's feature stands for, from its name, description and words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
import polars as pl

from reviewdb.extraction.domains.feature_library import Phrases, library
from reviewdb.extraction.domains.files import Domain, Feature, choices
from reviewdb.extraction.domains.library_phrases import library_phrases
from reviewdb.extraction.domains.spellings import Words, plurals, tokenised
from reviewdb.extraction.domains.word_classes import word_class

# fit = WORD_WEIGHT * min(library words found, MOST_WORDS) + cosine of the two descriptions
WORD_WEIGHT = 0.4
MOST_WORDS = 3
LEAST_FIT = 0.6
# What a word counts for where it only gives a circumstance: "how long guests wait for the food".
CIRCUMSTANCE_WEIGHT = 0.3
# A part goes with its whole unless it fits another feature better by this much.
PART_MARGIN = 0.1
_LONGEST_PHRASE = 4
_NAMES, _FIRST_KIND = 2, 8


def library_features(domain: Domain) -> dict[str, str]:
    """The feature that takes each key, by its list or by inference. A feature's best key comes first."""
    listed = {key: name for name, feature in domain.features.items() for key in feature.library or ()}
    if open_features := [feature for feature in domain.features.values() if feature.library is None]:
        listed |= {key: name for key, name in _inferred(open_features).items() if key not in listed}
    return listed


def description_words(domain: Domain) -> dict[str, str]:
    """The words that only one feature's name and description use, each with that feature."""
    described = [each for each in domain.features.values() if each.library is None and each.description]
    if not described:
        return {}
    general = set(choices(domain.product)).union(*map(word_class, ("function_words", "broad_words", "vague_nouns")))
    # The name of a library feature counts for whichever feature takes that, if any does.
    general |= {" ".join(name) for names in _key_names() for name in names}
    words = {each.name: dict.fromkeys(_words(f"{_name(each)} . {each.description}")) for each in described}
    uses = Counter(form for listed in words.values() for form in {f for word in listed for f in (word, *plurals(word))})
    return {
        word: name
        for name, listed in words.items()
        for word in listed
        if word.isalpha() and word not in general and all(uses[form] == 1 for form in (word, *plurals(word)))
    }


def unit_vectors(phrases: Iterable[Iterable[str]]) -> np.ndarray:
    """A vector of length 1 for each run of words."""
    from reviewdb.labelling.tagger import word_vectors

    runs = [list(words) for words in phrases]
    places = {word: place for place, word in enumerate(dict.fromkeys(word for run in runs for word in run))}
    vectors = word_vectors(pl.Series(list(places), dtype=pl.String))
    sums = np.array([vectors[[places[word] for word in run]].sum(axis=0) for run in runs])
    return _unit(sums.reshape(len(runs), vectors.shape[1]))


def _inferred(features: list[Feature]) -> dict[str, str]:
    keys = list(library())
    fits = np.array([_fits(feature) for feature in features])
    best = fits.max(axis=0)
    chosen = {keys[at]: int(fits[:, at].argmax()) for at in np.argsort(-best, kind="stable") if best[at] >= LEAST_FIT}
    for at, key in enumerate(keys):
        whole = chosen.get(library()[key].part_of or "")
        if key in chosen and whole is not None and best[at] - fits[whole, at] < PART_MARGIN:
            chosen[key] = whole
    return {key: features[row].name for key, row in chosen.items()}


def _fits(feature: Feature) -> np.ndarray:
    """How well each key of the library fits a feature."""
    own = [_name(feature), feature.label, *choices(feature.words)]
    names = set(tokenised(own).values())
    is_named = np.array([not names.isdisjoint(each) for each in _key_names()], dtype=float)
    if not feature.description:
        # "pizza" is one of the library's words for food, but a feature with that word alone is not all food.
        return is_named * (1 + np.array([_words(_name(feature)) in each for each in _key_names()]))
    words = _words(" . ".join([feature.description, *own]))
    found: dict[str, float] = defaultdict(float)
    for keys, is_circumstance in _library_phrases_in(words):
        for key in keys:
            found[key] += len(keys) ** -0.5 * (CIRCUMSTANCE_WEIGHT if is_circumstance else 1)
    counts = np.array([min(found[key], MOST_WORDS) for key in library()])
    centre, key_vectors = _key_vectors()
    fits = is_named + WORD_WEIGHT * counts + key_vectors @ _unit(unit_vectors([_content(words)]) - centre)[0]
    is_narrower = [_is_example(feature.label.lower(), entry.words, words) for entry in library().values()]
    return np.where(is_narrower, is_named, fits)


def _is_example(name: str, listed: Phrases, description: Words) -> bool:
    """Whether a feature is one kind of what a key covers, as dessert is of food. A key lists its own names first."""
    names, kinds = set(choices(listed[:_NAMES])), set(choices(listed[_FIRST_KIND:]))
    return name.removesuffix("s") in kinds and names.isdisjoint(word.removesuffix("s") for word in description)


def _library_phrases_in(words: Words) -> Iterator[tuple[set[str], bool]]:
    """The keys of each distinct phrase of the library among the words, and whether it only gives a circumstance."""
    seen, start, is_circumstance = set(), 0, False
    while start < len(words):
        runs = (" ".join(words[start : start + length]) for length in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((run for run in runs if run in _keys_by_spelling()), words[start])
        if phrase in _keys_by_spelling() and phrase not in seen:
            yield _keys_by_spelling()[phrase], is_circumstance
        is_circumstance = phrase in word_class("circumstances") or (is_circumstance and phrase not in ",.:;")
        seen.add(phrase)
        start += phrase.count(" ") + 1


@cache
def _keys_by_spelling() -> dict[str, set[str]]:
    keys = defaultdict(set)
    for key, spellings in library_phrases().filter(language="en").select("library_key", "spellings").iter_rows():
        for spelling in spellings:
            keys[spelling].add(key)
    return dict(keys)


@cache
def _key_names() -> list[set[Words]]:
    """What each key is called: itself, its label and its first words, and their plurals."""
    names = [[key.replace("_", " "), each.label, *choices(each.words[:_NAMES])] for key, each in library().items()]
    words = tokenised(name for listed in names for name in listed)
    return [
        {(*words[name][:-1], last) for name in listed for last in (words[name][-1], *plurals(words[name][-1]))}
        for listed in names
    ]


@cache
def _key_vectors() -> tuple[np.ndarray, np.ndarray]:
    """What all the library's features have in common, and the direction in which each differs from that."""
    texts = [(f"{each.label} . {each.description}", " ".join(choices(each.words))) for each in library().values()]
    words = tokenised(text for pair in texts for text in pair)
    described, listed = (unit_vectors(dict.fromkeys(_content(words[pair[at]])) for pair in texts) for at in (0, 1))
    vectors = _unit(described + listed)
    centre = vectors.mean(axis=0)
    return centre, _unit(vectors - centre)


def _content(words: Words) -> list[str]:
    return [word for word in words if word.isalpha() and word not in word_class("function_words")]


def _name(feature: Feature) -> str:
    return feature.name.replace("_", " ")


def _words(text: str) -> Words:
    return tokenised([text])[text]


def _unit(vectors: np.ndarray) -> np.ndarray:
    unit: np.ndarray = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return unit
