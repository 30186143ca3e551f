"""The model's constants, by the names that the SQL steps use. docs/ranking.md has the evidence for each."""

CONSTANTS = {
    # Chosen on data. A feature's score gives the overall standing a weight of silent_weight * halo, against 1.
    "silent_weight": 3.0,
    # A product gets credit for up to this many times the mentions expected of it.
    "most_attention": 2.0,
    # In a verdict without stars: the weight of the word score against the share of praise, and the stretch to stars.
    "wording_weight": 0.8,
    "text_stretch": 1.4,
    # Priors, on the scale of 0 (one star) to 1 (five). They matter only where the corpus says little.
    "usual_share": 0.75,
    "vote_variance": 0.07,
    "prior_variance": 0.01,
    "pseudo_votes": 5,
    # The standard deviation of a score from the mean rating that the product's reviewers would give.
    "model_error": 0.05,
    # The bars of evidence. The first `podium` places need up to `most_needed` mentions.
    "podium": 3,
    "most_needed": 15,
    "reviews_a_mention": 60,
}
