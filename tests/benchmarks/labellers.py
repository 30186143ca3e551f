"""The figures of docs/model.md: labellers side by side on the dev splits, calibration, and dependents.

REVIEWDB_DATA=DIR python tests/benchmarks/labellers.py [--teacher training-run/seed-0/teacher-3.pt]

Needs `pip install vaderSentiment`, and for the teacher the `train` extra.
"""

import argparse
import os
import tempfile
import time
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from reviewdb.labelling import rules
from reviewdb.labelling.tagger import label_spans, tag
from reviewdb.labelling.tagger.spans import spans_read_by
from reviewdb.labelling.text.sentences import split_reviews
from reviewdb.labelling.text.words import with_words
from reviewdb.storage import schema
from reviewdb.storage.database import Database
from reviewdb.training import treebank

DATA = Path(os.environ["REVIEWDB_DATA"])


def dev(name):
    return pl.read_parquet(DATA / "labelled" / f"{name}.parquet").filter(split="dev")


def by_vader(spans):
    analyser = SentimentIntensityAnalyzer()
    score = pl.Series([analyser.polarity_scores(text)["compound"] for text in spans["text"]])
    return spans.with_columns(polarity=score.sign() * (score.abs() >= 0.05))


def rules_labeller():
    database = Database(duckdb.connect(config={"threads": 1}))
    schema.upgrade(database)
    rules.install_word_lists(database)
    return lambda spans: rules.label_sentences(database, with_words(spans))


def teacher_labeller(weights):
    import torch

    from reviewdb.training import teacher

    model = teacher.Teacher()
    model.load_state_dict(torch.load(weights))
    return partial(spans_read_by, teacher.reader(model, Path(tempfile.gettempdir())))


def opinions(label):
    gold = dev("opinions").drop_nulls(["start", "polarity"]).unique(["text", "start", "polarity"], maintain_order=True)
    return label(gold.select("text", "start", "end")).with_columns(
        want=gold["polarity"], data=gold["source"] + "/" + gold["domain"]
    )


def figures(label, sentences):
    right, found = pl.col("polarity") == pl.col("want"), {}
    for (data,), rows in opinions(label).sort("data").group_by("data", maintain_order=True):
        found[f"polarity, {data}"] = rows.filter(pl.col("want") != 0).select(right.mean()).item()
        if data.startswith(("semeval14", "mams")):
            found[f"with neutral, {data}"] = rows.select(right.mean()).item()
    gold = dev("comparisons").filter(source="camera_coqe")
    whole = gold.unique("text", maintain_order=True)
    got = label(whole.select("text", start=0, end=pl.col("text").str.len_chars()))
    if "is_comparative" in got.columns:
        flags, wanted = got["is_comparative"], whole["is_comparative"]
        found["comparative, F1"] = 2 * (flags & wanted).sum() / (flags.sum() + wanted.sum())
    if "side" in got.columns:
        found |= side_figures(label, gold.filter(pl.col("preference").is_in(["better", "worse"])))
    started = time.process_time()
    label(sentences.select("text", start=0, end=1))
    return found | {"sentences a CPU second": round(len(sentences) / (time.process_time() - started), -1)}


def side_figures(label, gold):
    sides = pl.concat(
        gold.drop_nulls(role).select(
            "text",
            start=pl.col(role).list.first(),
            end=pl.col(role).list.last(),
            want=pl.when(preference=wins).then(pl.lit("winner")).otherwise(pl.lit("loser")),
        )
        for role, wins in [("subject", "better"), ("object", "worse")]
    )
    sides = label(sides.unique(maintain_order=True).filter(pl.len().over("text", "start") == 1))
    right = sides["side"] == sides["want"]
    return {"side, right when answered": right.mean(), "side, share answered": right.is_not_null().mean()}


def calibration():
    band = (pl.col("confidence") * 5).floor().clip(1, 4) / 5
    right = (pl.col("polarity") == pl.col("want")).mean()
    bands = opinions(label_spans).group_by(band.alias("from"))
    return bands.agg(pl.len(), pl.col("confidence").mean(), right=right).sort("from")


def noun_links():
    """F1 on the pairs of a noun and its head or dependent, leaving out punctuation, for the model and for windows."""
    trees = [tree for tree in treebank.trees(DATA, "dev") if tree.sentence_id.startswith("reviews")]
    offsets = tag(pl.DataFrame({"words": [tree.words for tree in trees], "heading": 0}))["heads"].to_list()

    def pairs(links, directed):
        return {
            (n, i, j) if directed else (n, min(i, j), max(i, j))
            for n, tree in enumerate(trees)
            for i, j in links(n, tree)
            if i != j and {"NOUN", "PROPN"} & (tags := {tree.tags[i], tree.tags[j]}) and "PUNCT" not in tags
        }

    def f1(links, directed=False):
        got, want = pairs(links, directed), pairs(lambda n, tree: enumerate(tree.heads), directed)
        return round(2 * len(got & want) / (len(got) + len(want)), 3)

    def model(n, tree):
        return enumerate(np.arange(len(tree.words)) + offsets[n])

    def window(width, n, tree):
        return ((i, j) for j in range(len(tree.words)) for i in range(max(j - width, 0), j))

    windows = {f"window of {width}": f1(partial(window, width)) for width in (1, 2, 3)}
    return {"sentences": len(trees), "model": f1(model), "model, with direction": f1(model, True), **windows}


def whole_speed(reviews):
    """Sentences a CPU second through splitting, tokenising and tagging."""
    started = time.process_time()
    tagged = tag(with_words(split_reviews(reviews.with_row_index("review_key"))))
    return round(len(tagged) / (time.process_time() - started), -2)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--teacher", type=Path)
    weights = parser.parse_args().teacher
    reviews = pl.read_parquet(DATA / "corpora/cameras/reviews.parquet").unique("review_id", maintain_order=True)
    reviews = reviews.sample(5000, seed=0)
    sentences = split_reviews(reviews.with_row_index("review_key"))
    columns = {"model": label_spans, "rules": rules_labeller(), "VADER": by_vader}
    found = {name: figures(label, sentences) for name, label in columns.items()}
    if weights:
        found["teacher"] = figures(teacher_labeller(weights), sentences.head(1500))
    with pl.Config(tbl_rows=-1, float_precision=3, fmt_str_lengths=50, tbl_formatting="MARKDOWN"):
        names = sorted(found["model"])
        print(pl.DataFrame({"figure": names} | {name: [row.get(n) for n in names] for name, row in found.items()}))
        print(calibration())
    print("links of nouns, F1:", noun_links())
    print("split, tokenise and tag, sentences a CPU second:", whole_speed(reviews))


if __name__ == "__main__":
    main()
