"""Aspect terms: the spans that name or imply a feature, each with its vote and the phrase that carries it."""

import numpy as np
import polars as pl

from reviewdb.labelling.tagger import decisions
from reviewdb.labelling.tagger.words import Spans, Words

# The most words between a term and its phrase.
PHRASE_REACH = 12
# A phrase beside a term of its own polarity implies a further feature only with this chance.
FURTHER_FEATURE_CHANCE = 0.6


def aspect_terms(words: Words) -> pl.DataFrame:
    odds, votes = words.odds, words.votes
    named, phrases = (words.runs(decisions.is_set(odds, label)) for label in ("term", "phrase"))
    named_signs, phrase_signs = (np.sign(votes[spans.best(votes)]) for spans in (named, phrases))
    links = _nearest_phrases(words, named, named_signs, phrases, phrase_signs)

    # An opinion with no term ("never again") is its own term: its phrase or, failing that, its most telling word.
    is_free = phrase_signs != 0
    is_free[links[links >= 0]] = False
    is_free &= ~decisions.is_set(odds, "term")[phrases.best(odds["term"])]
    is_silent = words.verdicts != 0
    for spans in (named.where(named_signs != 0), phrases.where(is_free)):
        is_silent[words.owners[spans.starts]] = False
    telling = Spans(words.offsets[:-1], words.offsets[1:]).where(is_silent).best(odds["phrase"])
    telling = telling[np.sign(votes[telling]) == words.verdicts[is_silent]]
    implied = phrases.where(is_free).joined(Spans(telling, telling + 1))

    spans = named.joined(implied)
    voters, anchors = spans.best(votes), spans.best(odds["term"])
    features, chances = words.network.best_features(words.reading, anchors)
    keys = [
        words.network.features.gather(best).set(pl.Series(chance < decisions.FEATURE_CHANCE), None)
        for best, chance in zip(features, chances, strict=True)
    ]
    voters = np.where(votes[voters] == 0, anchors, voters)
    leads = decisions.sides(odds[anchors], "lead") * words.is_comparative[words.owners[anchors]]
    links = pl.Series(np.concatenate([links, np.flatnonzero(is_free), np.full(len(telling), -1)])).replace(-1, None)
    phrase_start, phrase_end = (offsets.gather(links) for offsets in words.characters(phrases))
    terms = words.frame(spans).with_columns(
        polarity=np.sign(votes[voters]),
        confidence=decisions.confidence(odds[voters], votes[voters]),
        is_other=decisions.is_set(odds[voters], "other"),
        side=(leads / 100).astype(np.float32),
        feature=keys[0],
        feature_confidence=chances[0],
        next_feature=keys[1],
        next_confidence=chances[1],
        phrase_start=phrase_start,
        phrase_end=phrase_end,
    )

    opinions = words.owners[spans.starts].astype(np.int64) * 3 + np.sign(votes[voters])
    is_first, is_new = (
        pl.Series(key).is_first_distinct().to_numpy()
        for key in (opinions, opinions * len(words.network.features) + features[0])
    )
    kept = np.flatnonzero(
        (np.arange(len(opinions)) < len(named.starts)) | is_first | is_new & (chances[0] > FURTHER_FEATURE_CHANCE)
    )
    return terms[kept[spans.starts[kept].argsort(kind="stable")]]


def _nearest_phrases(
    words: Words, terms: Spans, signs: np.ndarray, phrases: Spans, phrase_signs: np.ndarray
) -> np.ndarray:
    """For each term that votes, the nearest phrase in its sentence that votes the same way, or -1."""
    links = np.full(len(signs), -1)
    for sign in (-1, 1):
        if not len(choices := np.flatnonzero(phrase_signs == sign)):
            continue
        starts, stops = terms.where(signs == sign)
        following = np.searchsorted(phrases.starts[choices], starts)
        # The phrase after the term comes first, so it wins a tie.
        both = choices[np.stack([following, following - 1]).clip(0, len(choices) - 1)]
        gaps = np.maximum(phrases.starts[both] - stops, starts - phrases.stops[both])
        gaps[words.owners[phrases.starts[both]] != words.owners[starts]] = PHRASE_REACH + 1
        nearest = np.where(gaps[0] <= gaps[1], both[0], both[1])
        links[signs == sign] = np.where(gaps.min(0) <= PHRASE_REACH, nearest, -1)
    return links
