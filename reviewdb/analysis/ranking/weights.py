"""The trained weights that ship, which `python -m reviewdb.training.ratings` writes."""

from pathlib import Path

import polars as pl

# A column `word`, a column for the stars, and one for each trained feature's gap from the stars, as domain/feature.
WORDS_FILE = Path(__file__).with_name("word_weights.parquet")
# For each trained feature, with stars and without: the weights of the `terms` in text_estimates.sql.
FEATURES_FILE = Path(__file__).with_name("feature_weights.jsonl")
# Word weights are whole numbers of `unit` stars. More words say more, but not in proportion.
WORD_SCALE = {"unit": 0.001, "padding": 20, "power": 0.65}


def trained_domains() -> list[str]:
    return sorted({name.partition("/")[0] for name in pl.read_parquet_schema(WORDS_FILE) if "/" in name})
