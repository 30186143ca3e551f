"""From the network's odds to labels. The thresholds were chosen on held-out training sentences."""

from functools import cache

import numpy as np

from reviewdb.labelling.tagger.layout import ODDS_STEP

# A word gets a polarity or a side unless having none is this many times as likely. Labels are read off words that name
# a feature or a product, which are usually being judged.
NO_VOTE_ODDS, NO_SIDE_ODDS = 2.5, 6.0
# A wrong comparison is worse than none, so a side must be this many times as likely as its opposite.
OPPOSITE_SIDE_ODDS = 2.5
# The least chance for each yes-or-no label. A term's is low because the warehouse keeps only its surer votes.
THRESHOLDS = {
    "term": 0.35,
    "other": 0.4,
    "name": 0.6,
    "phrase": 0.45,
    "comparative": 0.4,
    "wish": 0.6,
    "disclosure": 0.8,
}
# Below this chance a term has no feature.
FEATURE_CHANCE = 0.05

_ODDS = np.exp((np.arange(256) - 128) * ODDS_STEP)


def is_set(odds: np.ndarray, label: str) -> np.ndarray:
    """Whether each word has a yes-or-no label."""
    return odds[label] >= np.uint8(np.searchsorted(_ODDS / (1 + _ODDS), THRESHOLDS[label]))


def votes(odds: np.ndarray) -> np.ndarray:
    """The voting rule: each word's signed confidence in percent about the reviewed product, or 0 for no vote."""
    return polarities(odds) * ~is_set(odds, "other")


def polarities(odds: np.ndarray) -> np.ndarray:
    """As `votes`, but about whichever product the word is."""
    return _signed_percents(NO_VOTE_ODDS, 1).take(odds["polarity"])


def sides(odds: np.ndarray, label: str = "side") -> np.ndarray:
    return _signed_percents(NO_SIDE_ODDS, OPPOSITE_SIDE_ODDS).take(odds[label])


def confidence(odds: np.ndarray, decided: np.ndarray) -> np.ndarray:
    """The chance that each word's vote is right, also where it casts none."""
    praise, complaint = np.divmod(odds["polarity"], 256)
    neutral = 1 / (1 + _ODDS[praise] + _ODDS[complaint])
    silent = neutral + (1 - neutral) * (1 - 1 / (1 + _ODDS[odds["other"]]))
    return np.where(decided == 0, silent, np.abs(decided) / 100).astype(np.float32)


@cache
def _signed_percents(none_odds: float, opposite_odds: float) -> np.ndarray:
    """The decision for each pair of bytes, of which the high one is the positive class's."""
    positive, negative = _ODDS[:, None], _ODDS[None, :]
    likelier = np.maximum(positive, negative)
    is_sure = (likelier * none_odds > 1) & (likelier >= opposite_odds * np.minimum(positive, negative))
    chances = np.where(positive > negative, positive, -negative) / (1 + positive + negative)
    return (100 * chances * is_sure).round().astype(np.int8).ravel()
