"""Corpus sentences for the teachers to label, and their labels as examples for the student."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from reviewdb.labelling.tagger import layout
from reviewdb.training.examples import FEATURE_CHOICES, Example, Passage, clauses, tokenised
from reviewdb.training.library import Library
from reviewdb.training.teacher import Teacher

LONGEST_SENTENCE, PASSAGE_SENTENCES = 50, 2
FRAGMENTS, LONGEST_FRAGMENT = 0.15, 5
# Neighbours in a labelled set share a language and a kind of product.
SPLICE_REACH = 40
# How much likelier a feature is at one of its library words.
LIBRARY_ODDS = 3
# And where a labelled category stands for it, for each unit of that label's weight.
CATEGORY_ODDS = 50
# The weight of the teacher's labels beside a sentence's own.
TEACHER_SHARE = 0.6
# How much likelier a polarity is that agrees with a review of 1 or 5 stars.
STAR_ODDS = 2.0


class Unlabelled(NamedTuple):
    passage: Passage
    language: str = ""
    rating: float | None = None


def choose(sentences: pl.DataFrame, count: int, emphasis: dict[str, float], seed: int) -> pl.DataFrame:
    """Up to `count` passages in random order. A corpus's share goes with its emphasis and the root of its size."""
    usable = sentences.filter(
        pl.col("language").is_in(layout.LANGUAGES), pl.col("text").str.count_matches(r"\w+|[^\w\s]") <= LONGEST_SENTENCE
    )
    passages = usable.group_by("review_key", (pl.col("sentence_no") - 1) // PASSAGE_SENTENCES, maintain_order=True).agg(
        "text", "heading", pl.col("corpus", "language", "rating").first()
    )
    passages = passages.unique("text", keep="first", maintain_order=True)
    # Weighted sampling without replacement (Efraimidis and Spirakis 2006).
    weight = pl.col("corpus").replace_strict(emphasis, default=emphasis["rest"], return_dtype=pl.Float64)
    weight /= pl.len().over("corpus").sqrt()
    luck = pl.Series(np.random.default_rng(seed).exponential(size=len(passages)))
    chosen = passages.sort(luck / weight).head(count)
    return chosen.sample(fraction=1, shuffle=True, seed=seed)


def unlabelled(passages: pl.DataFrame) -> Iterator[Unlabelled]:
    words = iter(tokenised(passages["text"].explode()))
    for headings, *about in passages.select("heading", "language", "rating").iter_rows():
        examples = [Example.unlabelled(next(words)[0], "taught", heading) for heading in headings]
        if passage := [example for example in examples if example.words]:
            yield Unlabelled(passage, *about)


def spliced(passages: list[Passage], rng: random.Random) -> Iterator[Unlabelled]:
    """New sentences in the style of labelled ones: the first clauses of each, and the last of one of its neighbours."""
    cut = [(e.words, np.flatnonzero(np.diff(clauses(e.words[:-1]))) + 1) for passage in passages for e in passage]
    cut = [(words, breaks) for words, breaks in cut if len(breaks)]
    for i, (first, ends) in enumerate(cut):
        second, starts = cut[i - rng.randint(1, min(SPLICE_REACH, len(cut)))]
        words = first[: rng.choice(ends)] + second[rng.choice(starts) :]
        yield Unlabelled([Example.unlabelled(words[:LONGEST_SENTENCE], "taught")])


def with_english_labels(given: list[Unlabelled], teacher: Teacher) -> list[Unlabelled]:
    """What the English teacher is the better at: the polarity of terms, and whether a sentence compares."""
    for example, chances, _, sentence in teacher.read([each.passage for each in given]):
        weights = 0.03 + 1.2 * chances[:, layout.TERM.stop - 1, None]
        example.records["labels"][:, layout.POLARITY] = weights * chances[:, layout.POLARITY]
        example.sentence_labels[layout.COMPARATIVE] = 2 * sentence[layout.COMPARATIVE]
        example.source = "taught_twice"
    return given


def _fragment(whole: Unlabelled, rng: random.Random) -> Unlabelled:
    """A few words in lower case, as in a title or a list."""
    words, size = whole.passage[0].words, rng.randint(1, LONGEST_FRAGMENT)
    start = rng.randint(0, max(len(words) - size, 0))
    example = Example.unlabelled([word.lower() for word in words[start : start + size]], "taught")
    return whole._replace(passage=[example], rating=None)


def taught(given: list[Unlabelled], teacher: Teacher, library: Library, rng: random.Random) -> list[Passage]:
    """With the teacher's labels added, tipped by the library's words and the review's stars."""
    given = given + [_fragment(each, rng) for each in given if rng.random() < FRAGMENTS]
    about = {id(example): each for each in given for example in each.passage}
    for example, chances, features, sentence in teacher.read([each.passage for each in given]):
        _, language, rating = about[id(example)]
        for span, choices in library.matches(example.words, language):
            features[np.ix_(span, choices)] *= LIBRARY_ODDS
        _teach(example, chances, features, sentence, STAR_ODDS ** (((rating or 3) - 3) / 4))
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
        example.records["labels"][:, group] += chances[:, group] * np.reshape(weight, (-1, 1))
    example.sentence_labels += 0.7 * sentence
    places = np.flatnonzero(np.maximum(term, phrase) > 0.2)
    best = np.argpartition(features[places], -FEATURE_CHOICES)[:, -FEATURE_CHOICES:]
    shares = np.take_along_axis(features[places], best, 1)
    example.records["features"][places], example.records["chances"][places] = (
        best,
        shares / shares.sum(1, keepdims=True),
    )
    example.records["feature_weight"][places] = 0.5 * term[places] + 0.15 * phrase[places]
