"""Aspect terms: the spans that name or imply a feature, each with its vote and the phrase that carries it."""

import numpy as np
import polars as pl

from reviewdb.labelling.tagger import decisions
from reviewdb.labelling.tagger.layout import OVERALL
from reviewdb.labelling.tagger.words import Spans, Words

# The most words between a term and its phrase.
PHRASE_REACH = 12
# A word of a phrase implies a further feature ("the room was large and clean") only with this chance.
FURTHER_FEATURE_CHANCE = 0.6


def aspect_terms(words: Words) -> pl.DataFrame:
    odds, votes = words.odds, words.votes
    spans, phrases, links, is_further = _candidates(words)
    voters, anchors = spans.best(votes), spans.best(odds["term"])
    voters = np.where(votes[voters] == 0, anchors, voters)
    features, chances = words.network.best_features(words.reading, anchors)

    # A further term is kept if it is sure of a feature that has no such sure vote yet in its sentence.
    sure = np.flatnonzero((chances[0] > FURTHER_FEATURE_CHANCE) & (features[0] != OVERALL))
    sure = sure[is_further[sure].argsort(kind="stable")]
    opinions = _opinion_keys(words, spans) * len(words.network.features) + features[0]
    kept = np.union1d(np.flatnonzero(~is_further), sure[pl.Series(opinions[sure]).is_first_distinct().to_numpy()])
    kept = kept[spans.starts[kept].argsort(kind="stable")]

    voters, anchors, features, chances = voters[kept], anchors[kept], features[:, kept], chances[:, kept]
    keys = [
        words.network.features.gather(best).set(pl.Series(chance < decisions.FEATURE_CHANCE), None)
        for best, chance in zip(features, chances, strict=True)
    ]
    leads = decisions.sides(odds[anchors], "lead") * words.is_comparative[words.owners[anchors]]
    linked = pl.Series(links[kept]).replace(-1, None)
    phrase_start, phrase_end = (offsets.gather(linked) for offsets in words.characters(phrases))
    return words.frame(spans.where(kept)).with_columns(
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


def _candidates(words: Words) -> tuple[Spans, Spans, np.ndarray, np.ndarray]:
    """The possible terms, the phrases, each term's phrase or -1, and whether it only adds to another's opinion."""
    odds, votes = words.odds, words.votes
    is_term = decisions.is_set(odds, "term") & ~decisions.is_set(odds, "name") & ~words.is_separator
    is_phrase = decisions.is_set(odds, "phrase")
    named, phrases = words.runs(is_term), words.runs(is_phrase)
    named_signs, phrase_signs = (np.sign(votes[spans.best(votes)]) for spans in (named, phrases))
    links = _nearest_phrases(words, named, named_signs, phrases, phrase_signs)

    # An opinion with no term ("never again") is its own term.
    is_free = (phrase_signs != 0) & ~is_term[phrases.best(is_term)]
    is_free[links[links >= 0]] = False
    found = named.joined(phrases.where(is_free))
    is_further = ~pl.Series(_opinion_keys(words, found)).is_first_distinct().to_numpy()
    is_further[: len(named.starts)] = False

    opining = np.flatnonzero(is_phrase & ~is_term & (votes != 0))
    own_phrases = np.searchsorted(phrases.starts, opining, "right") - 1
    links = np.concatenate([links, np.flatnonzero(is_free), own_phrases])
    is_further = np.concatenate([is_further, np.ones(len(opining), bool)])
    return found.joined(Spans(opining, opining + 1)), phrases, links, is_further


def _opinion_keys(words: Words, spans: Spans) -> np.ndarray:
    """The same number for the spans of one sentence that vote the same way."""
    return words.owners[spans.starts].astype(np.int64) * 3 + np.sign(words.votes[spans.best(words.votes)])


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
