"""Each sentence's language, by naive Bayes over its words, leaning towards its review's."""

import numpy as np
import polars as pl

from reviewdb.labelling.tagger.layout import LANGUAGES
from reviewdb.labelling.tagger.network import current_network, sums
from reviewdb.labelling.text.words import end_to_end

# In nats: the prior against each language but English that the model reads, and against each that it does not.
READ_COST, FOREIGN_COST = 2.5, 5.5
# And against a sentence being in another language than its review.
SWITCH_COST = 9


def languages(costs: np.ndarray, follows: np.ndarray) -> pl.Series:
    """From each sentence's cost in each language to its code, or null for a language that the model does not read."""
    foreign = costs.shape[1] - len(LANGUAGES)
    prior = np.array([0] + [READ_COST] * (len(LANGUAGES) - 1) + [FOREIGN_COST] * foreign)
    reviews = (~follows).cumsum() - 1
    usual = (sums(costs, reviews, int((~follows).sum())) + prior).argmin(1)[reviews]
    own = np.where(np.arange(costs.shape[1]) == usual[:, None], costs, costs + prior + SWITCH_COST).argmin(1)
    return pl.Series([*LANGUAGES, *[None] * foreign]).gather(own)


def languages_of(sentences: pl.DataFrame, vocabulary: pl.Series) -> pl.Series:
    """The same without the network's other labels, for a frame of `review_key` and `word_ids`."""
    ids, offsets = end_to_end(sentences["word_ids"])
    costs = current_network().by_word(vocabulary)[2].take(ids.to_numpy(), axis=0)
    owners = np.repeat(np.arange(len(sentences)), np.diff(offsets))
    return languages(sums(costs, owners, len(sentences)), ~sentences["review_key"].is_first_distinct().to_numpy())
