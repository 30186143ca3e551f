"""Review selection by information distance (Long, Zhang and Zhu, 2010, section 4.2)."""

from reviewdb.storage.batches import text_batches
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage

# The reviews of each domain in which core and expanded words are counted.
SAMPLED_REVIEWS = 4000
# An expanded word shares a sentence with a core word in this many reviews, and is nearer to it than this distance.
FEWEST_TOGETHER = 8
FARTHEST = 0.4


def select_reviews(database: Database) -> None:
    """Fill `feature_vocabulary` and `comprehensiveness`."""
    database.run(
        "stages/selection/vocabulary",
        sampled_reviews=SAMPLED_REVIEWS,
        fewest_together=FEWEST_TOGETHER,
        farthest=FARTHEST,
    )
    database.run("stages/selection/start")
    for batch in text_batches(database, "numbered_reviews"):
        database.run("stages/selection/related_words", **batch)
    database.run("stages/selection/comprehensiveness")


STAGES = (
    Stage(
        name="selection",
        version=1,
        title="Selecting reviews",
        reads=("internal.sentences", "internal.feature_mentions"),
        writes=("feature_vocabulary", "comprehensiveness"),
        steps=(),
        run=lambda steps, options: select_reviews(steps.database),
    ),
)
