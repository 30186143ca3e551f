"""Refit the weights that find themes: `python -m reviewdb.training.themes DATA WORK`.

It needs the `paper` extra, and keeps a warehouse of each corpus in the folder WORK. The labels in `theme_labels/`
are model-labelled. A pattern is specific, vague or none, and a sentence says its leader's theme (1) or does not (0).
A row with no sentence stands for most of the pattern's sentences.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import duckdb
import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

import reviewdb
from reviewdb.analysis.themes import claims, matching
from reviewdb.analysis.themes.pairs import pair_features
from reviewdb.analysis.themes.patterns import Candidates, Patterns
from reviewdb.analysis.themes.profiles import Profiles
from reviewdb.analysis.themes.stage import THEMES, read_sample
from reviewdb.analysis.themes.terms import Terms
from reviewdb.analysis.themes.usage import Usage
from reviewdb.analysis.themes.weights import WEIGHTS_FILE, chance, stored_weights
from reviewdb.analysis.themes.wordings import with_wordings
from reviewdb.storage.database import Database
from reviewdb.storage.stages import TEXTS_IN_BATCH

LABELS = Path(__file__).with_name("theme_labels")
HOTEL_CITIES = ["New Orleans Louisiana", "Phoenix Arizona"]
SAMPLED = ("en_trustpilot", "en_zomato", "es_amazon", "fr_trustpilot_food", "pt_b2w")
SAMPLE, FEWEST_TEXTS = 7000, 500
_PATTERN, _LEADER = ["corpus", "category", "side", "one", "other"], ["leader_one", "leader_other"]
_PAIR = ["pattern", "leader"]
_NO_PATTERNS = pl.DataFrame(schema={"key": int, "theme_id": int})


class Search(NamedTuple):
    """One side of one category. `names` has the columns by which the labels name each candidate."""

    candidates: Candidates
    usage: Usage
    profiles: Profiles
    names: pl.DataFrame
    texts: pl.DataFrame


def corpus(data: Path, name: str) -> tuple[pl.DataFrame, pl.DataFrame | None]:
    """The reviews and products that were labelled."""
    if name not in ("hotels", "tablets"):
        reviews = pl.read_parquet(data / f"today/{name}.parquet")
        reviews = reviews.sample(SAMPLE, seed=0).drop("category", strict=False) if name in SAMPLED else reviews
        return reviews.filter(name="Uber") if name == "en_apps" else reviews, None
    reviews, products = (pl.read_parquet(data / f"corpora/{name}/{part}.parquet") for part in ("reviews", "products"))
    if name == "hotels":
        chosen = products.filter(pl.col("category").is_in(HOTEL_CITIES))
    else:
        reviews = reviews.unique("review_id", keep="first", maintain_order=True)
        chosen = (
            reviews["product_id"].value_counts().filter(pl.col("count").is_between(100, 700)).sort("product_id")[:60]
        )
    return reviews.join(chosen, on="product_id", how="semi"), products.join(chosen, on="product_id", how="semi")


def searches(path: Path, name: str) -> Iterator[Search]:
    with duckdb.connect(path) as connection, THEMES.open(database := Database(connection)) as steps:
        connection.begin()
        steps.clear("searched_categories")
        limits = {"most_texts": TEXTS_IN_BATCH, "fewest_reviews": 1, "fewest_texts": FEWEST_TEXTS}
        steps.run("product_numbers", "texts", "searches", "sample", **limits)
        terms = Terms(database.select("from internal.vocabulary"))
        texts = database.select("select text_no, md5(concat(title, text))[:8] as text from internal.texts")
        for usage in read_sample(steps, terms):
            patterns, category = Patterns(usage), usage.clauses.words.category
            for side in (-1, 1):
                found = with_wordings(patterns.candidates(side, _NO_PATTERNS), usage)
                names = pl.DataFrame([terms.stems(found.table[term]) for term in ("one", "other")])
                names = names.with_columns(pattern=pl.int_range(pl.len()))
                names = names.with_columns(corpus=pl.lit(name), category=pl.lit(category), side=pl.lit(side, pl.Int64))
                yield Search(found, usage, Profiles(found, usage), names, texts)


def claim_examples(search: Search, labels: pl.DataFrame) -> pl.DataFrame:
    labelled = labels.join(search.names, on=_PATTERN)
    return claims.claim_features(*search[:3])[labelled["pattern"]].with_columns(labelled["label"])


def pair_examples(search: Search, labels: pl.DataFrame) -> pl.DataFrame:
    """The features and the label of each labelled `pattern` and `leader`."""
    labelled = _with_rows(search, labels).filter(pl.col("pattern") != pl.col("leader"))
    if labelled.is_empty():
        return pl.DataFrame(schema=dict.fromkeys(_PAIR, int))
    candidates, leaders = claims.with_claims(*search[:3]), labelled["leader"].unique().to_numpy()
    pairs = pair_features(candidates, search.usage, search.profiles, leaders, np.ones(1, bool))
    return pairs.join(labelled.select(*_PAIR, "label"), on=_PAIR)


def mention_examples(search: Search, labels: pl.DataFrame) -> pl.DataFrame:
    """Each labelled sentence, as if its pattern had joined the leader that it was labelled for."""
    labelled, clauses = _with_rows(search, labels.drop_nulls("text")), search.usage.clauses
    if len(pairs := pair_examples(search, labels.drop_nulls("text")).unique(_PAIR)) == 0:
        return pl.DataFrame()
    table = claims.with_claims(*search[:3]).table.select("share", "product_no", "is_wished", "plain_claim")
    table = table.hstack(search.names).with_columns(polarity="side", is_fault=False)
    leading = table.join(labelled, left_on="pattern", right_on="leader", how="semi")
    joining = pairs.select(*_PAIR, belongs=chance("same", pairs.drop(*_PAIR, "label"))).join(table, on="pattern")
    table = pl.concat([leading.with_columns(leader="pattern", belongs="plain_claim"), joining], how="diagonal_relaxed")
    uses = matching.uses_of(clauses, table.with_columns(theme_id="leader", pattern_no="pattern"))
    places = uses.select("row", pattern="pattern_no", leader="theme_id").with_row_index()
    places = places.hstack(clauses.words.sentences.select("text_no", "sentence_no")[uses["row"]])
    keys = ["text", "sentence_no", *_PAIR]
    found = places.join(search.texts, on="text_no").sort("index").unique(keys, keep="first").join(labelled, on=keys)
    return matching.mention_features(clauses, uses[found["index"]]).with_columns(found["label"])


def _with_rows(search: Search, labels: pl.DataFrame) -> pl.DataFrame:
    leaders = search.names.select(leader="pattern", leader_one="one", leader_other="other")
    return labels.join(search.names, on=_PATTERN).join(leaders, on=_LEADER)


def fit(model: str, examples: pl.DataFrame) -> None:
    """Fit a model to the column `label`, on standardised features, and store its weights."""
    features, labels = examples.drop("label"), examples["label"].to_numpy()
    values = features.to_numpy().astype(float)
    means, spreads = values.mean(0), values.std(0).clip(1e-6)
    fitted = LogisticRegression(C=0.2, max_iter=500).fit((values - means) / spreads, labels)
    slopes = fitted.coef_[0] / spreads
    weights = zip([*features.columns, "intercept"], [*slopes, fitted.intercept_[0] - slopes @ means], strict=True)
    stored_weights()[model] = {name: round(weight, 3) for name, weight in weights}
    WEIGHTS_FILE.write_text(json.dumps(stored_weights(), indent=1) + "\n", encoding="utf-8")
    print(
        f"{model}: {len(labels):,} examples, {((chance(model, features) >= 0.5) == labels).mean():.0%} fitted rightly"
    )


def refit(found: list[Search]) -> None:
    """Each model reads the chances of those before it."""
    patterns, mentions = (
        pl.read_csv(LABELS / f"{name}.csv", schema_overrides={"text": pl.String}) for name in ("patterns", "mentions")
    )
    examples = pl.concat(claim_examples(each, patterns) for each in found)
    fit("claim", examples.with_columns(pl.col("label") != "none"))
    fit("specific", examples.filter(pl.col("label") != "none").with_columns(pl.col("label") == "specific"))
    fit("same", pl.concat((pair_examples(each, mentions) for each in found), how="diagonal_relaxed").drop(_PAIR))
    fit("mention", pl.concat((mention_examples(each, mentions) for each in found), how="diagonal"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    found: list[Search] = []
    arguments.work.mkdir(parents=True, exist_ok=True)
    for name in pl.read_csv(LABELS / "patterns.csv")["corpus"].unique().sort():
        path = arguments.work / f"{name}.duckdb"
        reviewdb.open(path).build(*corpus(arguments.data, name))
        found += searches(path, name)
    refit(found)


if __name__ == "__main__":
    main()
