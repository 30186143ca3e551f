"""Refit the weights that score comparisons: `python -m reviewdb.training.comparisons CAMERAS [OTHER ...]`.

It needs the `paper` extra, and a warehouse of the cameras that this model labelled. Any other warehouses are only
measured. `comparison_labels.csv` is model-labelled. It has every true row of each sentence, with any feature that would
be right for it, or one empty row if there is none.
"""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from reviewdb.extraction.opinions import CANDIDATE_STEPS, LEAST_SCORE, OPINIONS, WEIGHTS_FILE
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Steps

LABELS = Path(__file__).with_name("comparison_labels.csv")
FOLDS = 5
# A word gets a weight if this many labelled reviews have it.
FEWEST_REVIEWS = 8
# The standard deviation of the normal prior on a weight, chosen by cross-validation. A word's depends on the model.
PRIOR, WORD_PRIORS = 3.0, {"feature": 0.55, "overall": 0.4}


@contextmanager
def candidates(path: Path, labels: pl.DataFrame) -> Iterator[Steps]:
    with duckdb.connect(path, read_only=True) as connection, OPINIONS.open(Database(connection)) as steps:
        steps.run("outside_brands", "voting_reviews")
        steps.database.run("training/comparison_labels", labels=labels, folds=FOLDS)
        steps.run(*CANDIDATE_STEPS)
        yield steps


def fit(examples: pl.DataFrame) -> pl.DataFrame:
    """The `model`, `input` and `weight` of two regressions: one for comparisons on a feature, and one for overall."""
    weights = []
    for model, word_prior in WORD_PRIORS.items():
        table = examples.filter(model=model).pivot("input", index=["example", "is_right"], values="value")
        inputs = sorted(table.columns[2:], key=lambda name: (name.startswith("word "), name))
        priors = np.array([word_prior if name.startswith("word ") else PRIOR for name in inputs])
        values = table.select(inputs).fill_null(0).to_numpy() * priors
        fitted = LogisticRegression(fit_intercept=False, solver="liblinear").fit(values, table["is_right"])
        weights.append(pl.DataFrame({"model": model, "input": inputs, "weight": (fitted.coef_[0] * priors).round(2)}))
    return pl.concat(weights).filter(pl.col("weight") != 0)


def counts(steps: Steps, weights: pl.DataFrame, least_score: float, fold: int | None = None) -> pl.DataFrame:
    steps.run("compared_features", "outcomes", comparison_weights=weights, least_score=least_score)
    return steps.database.frame("training/comparison_counts", found_rows=steps.frame("comparisons"), fold=fold)


def described(counted: pl.DataFrame) -> str:
    found, overall, labelled, correct = counted.sum().row(0)
    return f"{found:,} rows ({overall:,} overall); {correct} of {labelled} right, {correct / max(labelled, 1):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cameras", type=Path)
    parser.add_argument("others", type=Path, nargs="*")
    arguments = parser.parse_args()
    labels = pl.read_csv(LABELS, infer_schema=False).cast({"start": int})
    with candidates(arguments.cameras, labels) as steps:
        examples = steps.database.frame("training/comparison_examples", fewest_reviews=FEWEST_REVIEWS)
        if examples.is_empty():
            parser.error(f"{arguments.cameras} has none of the labelled sentences: build it from corpora/cameras.")
        held_out = [fit(examples.filter(pl.col("fold") != fold)) for fold in range(FOLDS)]
        weights = fit(examples)
        weights.write_csv(WEIGHTS_FILE)
        for least in LEAST_SCORE + np.arange(-2, 3) / 100:
            folds = pl.concat(counts(steps, each, least, fold) for fold, each in enumerate(held_out))
            found = counts(steps, weights, least)["found"].item()
            print(f"At {least:.2f}, {found:,} rows. Cross-validated: {described(folds)}")
    for path in arguments.others:
        with candidates(path, labels) as steps:
            print(f"{path.name} at {LEAST_SCORE}: {described(counts(steps, weights, LEAST_SCORE))}")


if __name__ == "__main__":
    main()
