"""A domain's reviews, a batch of whole products at a time, as arrays."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl

from reviewdb.analysis.ratings import weights
from reviewdb.storage.database import Database

BATCH_REVIEWS = 25_000
FOLDS = 5
TEACHERS_A_FOLD = 2500


@dataclass(frozen=True)
class Batch:
    """Arrays have a row for each feature and a column for each review."""

    reviews: pl.DataFrame
    # Where each set of peers starts. Peers are reviews of one product.
    starts: np.ndarray
    # Summed confidences, with a first row for the product as a whole.
    praise: np.ndarray
    complaint: np.ndarray
    mentioned: np.ndarray
    # NaN where the reviewer gave none.
    own_ratings: np.ndarray
    teaches: np.ndarray

    def peer_sums(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.starts, axis=-1, dtype=float)

    def peer_mean(self, values: np.ndarray, counted: np.ndarray, caution: float) -> np.ndarray:
        """For each review, the mean over its counted peers, as if `caution` more of them were zero."""
        means = self.peer_sums(values * counted) / (self.peer_sums(counted) + caution)
        return np.repeat(means, np.diff(self.starts, append=len(self.reviews)), axis=-1)


def score_texts(database: Database) -> None:
    """Bring `internal.text_scores` up to date."""
    digest = f"{database.setting('labelled_by')} {weights.words_digest()}"
    database.run("stages/ratings/forget_scores", everything=database.setting("texts_scored_by") != digest)
    database.remember("texts_scored_by", digest)
    sharing = defaultdict(list)
    for domain in database.frame("stages/ratings/domains")["domain"]:
        sharing[weights.word_columns(domain)].append(domain)
    for columns, domains in sharing.items():
        word_weights = weights.word_weights(columns)
        numbered = word_weights.rename({name: f"weight_{i}" for i, name in enumerate(word_weights.columns) if i})
        database.run(
            "stages/ratings/score_texts",
            domains=domains,
            word_weights=numbered,
            unit=weights.WORD_UNIT,
            padding=weights.PADDING,
            power=weights.POWER,
        )


def reviews_by_domain(
    database: Database, since: date | None = None, until: date | None = None
) -> list["DomainReviews"]:
    """The rows are kept in temporary tables, so only the latest list made on a connection can be read."""
    plans = database.frame(
        "stages/ratings/number_reviews",
        since=since,
        until=until,
        batch_reviews=BATCH_REVIEWS,
        folds=FOLDS,
        teachers_a_fold=TEACHERS_A_FOLD,
    ).partition_by("domain", as_dict=True, include_key=False)
    domains = database.frame("stages/ratings/domains").iter_rows()
    return [DomainReviews(database, name, features, plans[name,]) for name, features in domains if (name,) in plans]


class DomainReviews:
    def __init__(self, database: Database, domain: str, features: list[str], plan: pl.DataFrame) -> None:
        self.domain, self.features = domain, features
        # What each of a text's `word_scores` is for.
        self.word_columns = weights.word_columns(domain)
        self._database, self._plan = database, plan

    def model_name(self, feature_no: int) -> str:
        name = f"{self.domain}/{self.features[feature_no]}"
        return name if name in self.word_columns else weights.GENERAL

    def batches(self, *, teaching: bool = False) -> Iterator[Batch]:
        """Every batch, or only those with ratings to learn from."""
        for first, last, teaches in self._plan.iter_rows():
            if teaches or not teaching:
                yield self._batch(first, last)

    def _batch(self, first: int, last: int) -> Batch:
        reviews, opinions, given = (
            self._database.frame(f"stages/ratings/batch_{part}", first_review=first, last_review=last)
            for part in ("reviews", "opinions", "ratings")
        )
        shape = (len(self.features) + 1, len(reviews))
        cells = np.ravel_multi_index((opinions["position"].to_numpy(), opinions["row"].to_numpy()), shape)
        percents = opinions["percent"].to_numpy()

        def summed(values: np.ndarray | None) -> np.ndarray:
            return np.bincount(cells, values, shape[0] * shape[1]).reshape(shape)

        own_ratings, teaches = np.full(shape, np.nan), np.zeros(shape, bool)
        rated = given["position"].to_numpy(), given["row"].to_numpy()
        own_ratings[rated], teaches[rated] = given["own_rating"].to_numpy(), given["teaches"].to_numpy()
        return Batch(
            reviews,
            starts=np.unique(reviews["first_peer"].to_numpy()) - first,
            praise=summed(np.maximum(percents, 0)) / 100,
            complaint=summed(np.maximum(-percents, 0)) / 100,
            mentioned=summed(None)[1:] > 0,
            own_ratings=own_ratings[1:],
            teaches=teaches[1:],
        )
