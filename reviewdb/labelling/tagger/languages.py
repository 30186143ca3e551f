"""Each sentence's language, by naive Bayes over its words, leaning towards its review's."""

import numpy as np
import polars as pl

from reviewdb.labelling.tagger.layout import LANGUAGES
from reviewdb.labelling.tagger.network import sums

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
