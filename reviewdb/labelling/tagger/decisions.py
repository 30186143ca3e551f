"""From probabilities to labels. Each rule takes a row for each class. A label is a signed probability, or 0."""

import numpy as np

from reviewdb.labelling.tagger.layout import COMPARATIVE, POLARITY, SIDE, TARGET

# A word gets a polarity or a side unless having none is this many times as likely. Labels are read off words that name
# a feature or a product, which are usually being judged, and a label's confidence tells the rest.
NEUTRAL_ODDS = 3.0
# A wrong comparison is worse than none, so a side must be this many times as likely as its opposite.
SIDE_ODDS = 2.0
# Corpora hold fewer comparisons than the labelled sentences do, so the network is shy of them.
COMPARATIVE_CHANCE = 0.25
# The LSTM reads a sentence with this chance of a reversed vote, of a vote that should be none, or of the wrong winner.
VOTE_DOUBT, NEUTRAL_DOUBT, SIDE_DOUBT = 0.3, 0.2, 0.2


def in_doubt(words: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """Which sentences the convolutions can't settle. Words' chances are indexed by class, position and sentence."""
    (complaint, neutral, praise), (loser, _, winner), (_, target) = words[POLARITY], words[SIDE], words[TARGET]
    reversed_vote = np.minimum(complaint, praise) * (0.1 + target)
    # Whose feature it is may be said far from it, as in "my last TV had terrible sound".
    stray_vote = np.minimum(np.maximum(complaint, praise), neutral) * target
    is_contested = is_comparative(sentences[COMPARATIVE]) & (np.minimum(loser, winner).max(0) > SIDE_DOUBT)
    return (reversed_vote.max(0) > VOTE_DOUBT) | (stray_vote.max(0) > NEUTRAL_DOUBT) | is_contested


def polarity(chances: np.ndarray, neutral_odds: float = NEUTRAL_ODDS) -> np.ndarray:
    complaint, neutral, praise = chances
    votes = np.maximum(praise, complaint) > neutral / np.float32(neutral_odds)
    return np.where(praise >= complaint, praise, -complaint) * votes


def verdict(chances: np.ndarray) -> np.ndarray:
    """A whole sentence takes its likeliest polarity."""
    return polarity(chances, 1)


def side(chances: np.ndarray) -> np.ndarray:
    loser, neither, winner = chances
    likelier = np.maximum(loser, winner)
    sure = (likelier > neither / np.float32(NEUTRAL_ODDS)) & (
        likelier / np.float32(SIDE_ODDS) >= np.minimum(loser, winner)
    )
    return np.where(winner > loser, winner, -loser) * sure


def is_comparative(chances: np.ndarray) -> np.ndarray:
    return chances[1] > COMPARATIVE_CHANCE


def confidence(chances: np.ndarray, decided: np.ndarray) -> np.ndarray:
    """The probability of the polarity that was decided on, also where that is 0."""
    return np.where(decided == 0, chances[1], np.abs(decided))
