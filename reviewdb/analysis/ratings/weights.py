"""The weights that ship, which `python -m reviewdb.training.ratings` writes."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

WORDS_FILE = Path(__file__).with_name("word_weights.parquet")
SIGNALS_FILE = Path(__file__).with_name("signal_weights.parquet")
# The name of the weights that serve any feature. The others are named domain/feature.
GENERAL = "general"
# Word weights are stored as whole numbers of this unit.
WORD_UNIT = 0.001
# More words say more, but not in proportion: a sum of weights is divided by (words + PADDING) ** POWER.
PADDING, POWER = 20, 0.65
# Word scores, and the peers' stars, count from this rating.
USUAL_RATING = 4


@dataclass(frozen=True)
class Model:
    weights: np.ndarray
    # The standard deviation of its error for a whole product, however many reviews that has.
    bias: float


@cache
def _all_columns(file: Path) -> list[str]:
    return list(pl.read_parquet_schema(file))


def word_columns(domain: str) -> tuple[str, ...]:
    """The general weights, then those of each feature of the domain that has weights of its own."""
    return GENERAL, *(name for name in _all_columns(WORDS_FILE) if name.rpartition("/")[0] == domain)


def word_weights(columns: tuple[str, ...]) -> pl.DataFrame:
    return pl.read_parquet(WORDS_FILE, columns=["word", *columns])


def feature_columns() -> pl.DataFrame:
    """Each `domain` and `feature` that has word weights, and their `position` in a text's `word_scores`, from 1."""
    names = [name.split("/") for name in _all_columns(WORDS_FILE) if "/" in name]
    columns = pl.DataFrame(names, schema=["domain", "feature"], orient="row")
    return columns.with_columns(position=pl.int_range(2, pl.len() + 2).over("domain"))


def words_digest() -> str:
    return hashlib.sha256(WORDS_FILE.read_bytes()).hexdigest()[:16]


def models(labeller: str) -> dict[tuple[str, bool], Model]:
    """The models for a labeller's output, by name and by whether they are for reviews with stars."""
    rows = pl.read_parquet(SIGNALS_FILE).filter(labeller=labeller).select("name", "with_stars", "weights", "bias")
    return {(name, with_stars): Model(np.array(weights), bias) for name, with_stars, weights, bias in rows.iter_rows()}
