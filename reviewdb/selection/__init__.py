"""Review selection by information distance (Long, Zhang and Zhu, 2010, section 4.2)."""

from collections.abc import Iterator
from contextlib import contextmanager

from reviewdb.storage.database import Database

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
    with related_words(database):
        database.run("stages/selection/comprehensiveness")


@contextmanager
def related_words(database: Database) -> Iterator[None]:
    """Lend the temporary tables `related_words`, `numbered_reviews` and `numbered_features`."""
    database.run("stages/selection/related_words")
    yield
    database.run("stages/selection/drop_related_words")
