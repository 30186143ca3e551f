"""The ranking's constants, by the names that the SQL steps use. docs/results.md has the evidence for each.

Scores are on the scale of 0 (one star) to 1 (five).
"""

CONSTANTS = {
    # A feature's score gives the overall standing a weight of silent_weight * halo, against 1 for its own evidence.
    "silent_weight": 3.0,
    # A product gets credit for up to this many times the mentions expected of it.
    "most_attention": 2.0,
    # A verdict without stars: the weight of the word score against the share of praise, and the stretch that undoes
    # its regression to the mean, about the usual verdict of four stars.
    "wording_weight": 0.8,
    "text_stretch": 1.4,
    "usual_share": 0.75,
    # The variance between products that is assumed until the corpus shows its own.
    "prior_variance": 0.01,
    # The standard deviation of a score from the mean rating that the product's reviewers would give.
    "model_error": 0.05,
    # The bars of evidence: at most this many mentions, and to be ranked, one for so many reviews of a popular product.
    "most_needed": 15,
    "reviews_a_mention": 100,
}

MISFIT_RULE = {
    # A misfit lies this many standard deviations from its category. A typical name adds half of name_weight to that
    # bar, and a strange one takes half away.
    "outlier": 3.25,
    "name_weight": 2.0,
    # A category needs this many products, each with so many mentions expected, to show what is usual in it.
    "fewest_products": 4,
    "fewest_mentions": 20,
    # Like products differ by at least this much, and by chance with this variance over their mentions.
    "least_spread": 0.08,
    "sampling_variance": 0.35,
    # The words are counted in so many reviews of so many products.
    "sampled_products": 200,
    "sampled_reviews": 40,
}
