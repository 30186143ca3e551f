"""Corpus sentences for the teacher to label, and its labels as examples for the student."""

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from reviewdb.labelling.tagger import layout
from reviewdb.training import weak
from reviewdb.training.examples import FEATURE_CHOICES, Example, Passage, tokenised
from reviewdb.training.teacher import Teacher

LONGEST_SENTENCE, PASSAGE_SENTENCES = 50, 2
FRAGMENTS, LONGEST_FRAGMENT = 0.15, 5
# A corpus's share of the passages goes with the square root of its size, times this.
EMPHASIS = {
    "cameras": 1.6,
    "cars": 0.6,
    "tablets": 0.6,
    "laptops": 0.7,
    "hotels": 0.8,
    "fr_insurers": 0.7,
    "en_ice_cream": 0.6,
}
EMPHASIS |= {
    "en_amazon_mixed": 1.8,
    "en_apps": 1.5,
    "es_amazon": 1.6,
    "pt_b2w": 1.4,
    "de_restaurants": 2,
    "nl_backpacks": 2,
}
# How much likelier a feature is where its own words name it, and where they imply it.
NAMED_ODDS, IMPLIED_ODDS = 10, 4
# And where a labelled category stands for it, for each unit of that label's weight.
CATEGORY_ODDS = 50
# The weight of the teacher's labels beside a sentence's own.
TEACHER_SHARE = 0.6
# How much likelier a polarity is that agrees with a review of 1 or 5 stars.
STAR_ODDS = 2.0


class Unlabelled(NamedTuple):
    passage: Passage
    language: str
    rating: float | None
    product: str | None


def choose(sentences: pl.DataFrame, count: int, seed: int) -> pl.DataFrame:
    """Up to `count` passages in random order, as lists of `text` and `heading`, balanced over the corpora."""
    usable = sentences.filter(
        pl.col("language").is_in(layout.LANGUAGES), pl.col("text").str.count_matches(r"\w+|[^\w\s]") <= LONGEST_SENTENCE
    )
    passages = usable.group_by("review_key", (pl.col("sentence_no") - 1) // PASSAGE_SENTENCES, maintain_order=True).agg(
        "text", "heading", pl.col("corpus", "name", "language", "rating").first()
    )
    passages = passages.unique("text", keep="first", maintain_order=True)
    # Weighted sampling without replacement (Efraimidis and Spirakis 2006).
    weight = (
        pl.col("corpus").replace_strict(EMPHASIS, default=1.0, return_dtype=pl.Float64) / pl.len().over("corpus").sqrt()
    )
    luck = pl.Series(np.random.default_rng(seed).exponential(size=len(passages)))
    chosen = passages.sort(luck / weight).head(count)
    return chosen.sample(fraction=1, shuffle=True, seed=seed)


def unlabelled(passages: pl.DataFrame, source: str) -> Iterator[Unlabelled]:
    words = iter(tokenised(passages["text"].explode()))
    for headings, *about in passages.select("heading", "language", "rating", "name").iter_rows():
        examples = [Example.unlabelled(next(words)[0], source, heading) for heading in headings]
        if passage := [example for example in examples if example.words]:
            yield Unlabelled(passage, *about)


def weakly_labelled(
    passages: pl.DataFrame, library: weak.Library, names: weak.Names, most: int, rng: random.Random
) -> list[Passage]:
    """Sentences with names or with the library's words: about `most` for each feature in English, fewer in the rest."""
    seen: Counter[tuple[int, str]] = Counter()
    found = []
    for passage, language, _, product in unlabelled(passages, "weak"):
        for example in passage:
            matches = list(library.matches(example.words, language))
            keys = [(feature, language) for match in matches for feature in match.features]
            keys += [(-1, "")] * bool(names.find(example.words))
            limits = {"en": most, "": 25 * most}
            if len(example.words) <= 30 and any(seen[key] < limits.get(key[1], most // 6) for key in keys):
                seen.update(keys)
                names.label_others(example, product)
                found.append([weak.label(example, matches, names, rng)])
    return found


def _fragment(whole: Unlabelled, rng: random.Random) -> Unlabelled:
    """A few words in lower case, as in a title or a list."""
    words, size = whole.passage[0].words, rng.randint(1, LONGEST_FRAGMENT)
    start = rng.randint(0, max(len(words) - size, 0))
    example = Example.unlabelled([word.lower() for word in words[start : start + size]], "taught")
    return whole._replace(passage=[example], rating=None)


def taught(
    passages: pl.DataFrame, teacher: Teacher, library: weak.Library, names: weak.Names, rng: random.Random
) -> list[Passage]:
    """The teacher's labels, tipped by the library's words, the catalogues' names and the review's stars."""
    given = list(unlabelled(passages, "taught"))
    given += [_fragment(each, rng) for each in given if rng.random() < FRAGMENTS]
    about = {id(example): each for each in given for example in each.passage}
    for example, chances, features, sentence in teacher.read([each.passage for each in given]):
        _, language, rating, product = about[id(example)]
        for span, choices, is_named in library.matches(example.words, language):
            features[np.ix_(span, choices)] *= NAMED_ODDS if is_named else IMPLIED_ODDS
        _teach(example, chances, features, sentence, STAR_ODDS ** (((rating or 3) - 3) / 4))
        weak.label_name(example, names.find(example.words))
        names.label_others(example, product)
    return [each.passage for each in given]


def completed(passages: list[Passage], teacher: Teacher) -> list[Passage]:
    """Labelled sentences with the teacher's labels added, since each public set marks only some things."""
    copies = {id(e): Example.unlabelled(e.words, e.source, e.heading) for passage in passages for e in passage}
    for example, chances, features, sentence in teacher.read(passages):
        copy, given = copies[id(example)], example.records
        for i in np.flatnonzero(given["feature_weight"]):
            features[i, given["features"][i, given["chances"][i] > 0]] *= 1 + CATEGORY_ODDS * given["feature_weight"][i]
        _teach(copy, chances, features, sentence, 1)
        copy.records["labels"] = given["labels"] + TEACHER_SHARE * copy.records["labels"]
        copy.sentence_labels = example.sentence_labels + TEACHER_SHARE * copy.sentence_labels
    return [[copies[id(example)] for example in passage] for passage in passages]


def _teach(example: Example, chances: np.ndarray, features: np.ndarray, sentence: np.ndarray, lean: float) -> None:
    for polarity in (chances[:, layout.POLARITY], sentence[None, layout.VERDICT]):
        # Stars move chances between praise and complaint, and leave that of no vote alone.
        votes = polarity[:, ::2] * [1 / lean, lean] + 1e-9
        polarity[:, ::2] = votes / votes.sum(1, keepdims=True) * (1 - polarity[:, 1:2])
    term, name, phrase = (chances[:, group.stop - 1] for group in (layout.TERM, layout.NAME, layout.PHRASE))
    comparand, compares = 1 - chances[:, layout.SIDE.start + 1], sentence[layout.COMPARATIVE.stop - 1]
    # A label counts most on the words that it will be read off.
    weights = (
        (layout.POLARITY, 0.06 + 0.8 * term + 0.3 * phrase),
        (layout.SIDE, 0.04 + comparand + 0.3 * name),
        (layout.LEAD, 0.01 + 0.4 * compares * (term + phrase)),
        (layout.TERM, 0.15),
        (layout.OTHER, 0.03 + 0.3 * (term + name)),
        (layout.NAME, 0.06 + 0.2 * name),
        (layout.PHRASE, 0.1),
    )
    for group, weight in weights:
        example.records["labels"][:, group] = chances[:, group] * np.reshape(weight, (-1, 1))
    example.sentence_labels = 0.7 * sentence
    places = np.flatnonzero(np.maximum(term, phrase) > 0.2)
    best = np.argpartition(features[places], -FEATURE_CHOICES)[:, -FEATURE_CHOICES:]
    shares = np.take_along_axis(features[places], best, 1)
    example.records["features"][places], example.records["chances"][places] = (
        best,
        shares / shares.sum(1, keepdims=True),
    )
    example.records["feature_weight"][places] = 0.5 * term[places] + 0.15 * phrase[places]
