"""Sets aside the products that are not of their category's kind, such as a book among cameras."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from reviewdb.analysis.ranking.constants import MISFIT_RULE
from reviewdb.analysis.ranking.votes import REVIEWS
from reviewdb.errors import ReviewdbError
from reviewdb.labelling.tagger import word_vectors
from reviewdb.options import RefreshOptions
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage, Steps

_DISTANCES = pl.Schema({"product_id": pl.String, "words": pl.Int64, "distance": pl.Float64})


def find_misfits(steps: Steps, options: RefreshOptions) -> None:
    steps.clear("misfits")
    steps.run("feature_gaps", "name_likeness", **MISFIT_RULE)
    categories = steps.frame("judged_words", **MISFIT_RULE).partition_by("category")
    distances = pl.concat([_DISTANCES.to_frame(), *map(_word_distances, categories)])
    steps.run("misfits", word_distances=distances, **MISFIT_RULE)


def _word_distances(counts: pl.DataFrame) -> pl.DataFrame:
    """The sine of the angle between each product's sum of word vectors and its category's. Rows come by product."""
    vectors, rows = word_vectors(counts["word"].unique().sort()), counts["word"].rank("dense").to_numpy() - 1
    reviews = counts["reviews"].to_numpy()
    starts = counts["product_id"].is_first_distinct().arg_true().to_numpy().astype(int)

    def summed(by_word: np.ndarray) -> np.ndarray:
        return np.add.reduceat(reviews * by_word[rows], starts)

    parts = zip(np.split(reviews, starts[1:]), np.split(rows, starts[1:]), strict=True)
    sums = np.array([uses @ vectors[own] for uses, own in parts])
    centre = (sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 1)).sum(axis=0)
    along = vectors @ centre / np.linalg.norm(centre)
    # Leaving out each word's product with itself keeps a small sample from seeming distant.
    squared_cosines = (summed(along) ** 2 - summed(along**2)) / np.maximum(
        (sums**2).sum(axis=1) - summed((vectors**2).sum(axis=1)), 1e-6
    )
    distances = np.sqrt(np.clip(1 - squared_cosines, 0, 1)).round(4)
    words = np.add.reduceat(reviews, starts)
    return pl.DataFrame({"product_id": counts["product_id"][starts], "words": words, "distance": distances}, _DISTANCES)


MISFITS = Stage(
    name="misfits",
    version=2,
    title="Ranking",
    reads=(
        *(*REVIEWS, "features", "listings", "opinions", "internal.misfit_choices"),
        *("internal.sentences", "internal.aspect_terms", "internal.vocabulary"),
    ),
    writes=("misfits",),
    steps=("feature_gaps", "name_likeness", "judged_words", "misfits"),
    frames=("word_distances",),
    run=find_misfits,
)


def choose_misfits(database: Database, keep: Sequence[str], set_aside: Sequence[str]) -> pl.DataFrame:
    """`listing_id` and `is_misfit`, for products given by id or name."""
    chosen = database.frame("api/chosen_misfits", keep=list(keep), set_aside=list(set_aside))
    if chosen["listing_id"].is_duplicated().any():
        raise ReviewdbError("A product cannot be both kept and set aside: name it once.")
    return chosen


def remember_misfits(database: Database, chosen: pl.DataFrame) -> None:
    database.execute(
        "delete from internal.misfit_choices where listing_id in (select listing_id from chosen);"
        "insert into internal.misfit_choices from chosen",
        chosen=chosen,
    )
