"""The logistic regressions that `python -m reviewdb.training.themes` fits."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@cache
def stored_weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))


def chance(model: str, features: pl.DataFrame) -> np.ndarray:
    weights = stored_weights()[model]
    log_odds = features.to_numpy() @ np.array([weights[name] for name in features.columns]) + weights["intercept"]
    return 1 / (1 + np.exp(-log_odds))
