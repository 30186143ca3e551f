"""Precision and recall of finding the ten camera features of Zhang et al. in 500 random sentences.

    REVIEWDB_DATA=... python tests/benchmarks/camera_features.py [--errors]

camera_features.csv gives each sentence's place in the camera corpus, and the features that it speaks of. The labels are
model-labelled, from the text alone and before any output was seen. As in Table 1, exposure and ISO are `focus`.
"""

import os
import random
import re
import sys
import tempfile
from pathlib import Path

import polars as pl

import reviewdb

TABLE_1 = {
    "resolution": "resolution|pixel|megapixel",
    "lens": "lens|wide angle|normal range",
    "optical": "optical|zoom",
    "memory": "memory|megabytes|mb",
    "burst": "burst|continuous|shutter|recovery|motion|sport",
    "battery": "battery|batteries|power",
    "focus": "focus|exposure|manual|iso",
    "lcd": "lcd|screen",
    "compression": "compression|compress|jpeg",
    "flash": "flash|light",
}


def draw_sentences():
    corpus = pl.read_parquet(Path(os.environ["REVIEWDB_DATA"]) / "corpora/cameras/reviews.parquet")
    reviews = corpus.drop_nulls("text").unique("review_id", maintain_order=True).select("review_id", "text")
    # A splitter of its own keeps the sample the same when the product's changes.
    sentences = [
        (review_id, match.start(), match.end(), match.group())
        for review_id, text in reviews.iter_rows()
        for match in re.finditer(r"[A-Za-z0-9](?:[^.!?]|\.(?=[0-9]))*[.!?]*", text)
    ]
    return pl.DataFrame(random.Random(2010).sample(sentences, 500), ["review_id", "start", "end", "text"], orient="row")


def found_by_reviewdb(texts, labeller):
    reviews = pl.DataFrame({"review_id": [f"s{number}" for number in range(len(texts))], "text": texts})
    with tempfile.TemporaryDirectory() as folder, reviewdb.open(Path(folder) / "reviews.duckdb") as warehouse:
        warehouse.load(reviews.with_columns(product_id=pl.lit("camera")), domain="cameras")
        warehouse.refresh(labeller=labeller)
        rows = warehouse.sql("select review_id, feature from opinions").rows()
    return {(int(review_id[1:]), feature) for review_id, feature in rows if feature in TABLE_1}


def found_by_table_1(texts):
    return {
        (number, feature)
        for number, text in enumerate(texts)
        for feature, words in TABLE_1.items()
        if re.search(rf"\b({words})\b", text, re.IGNORECASE)
    }


def main():
    labels = pl.read_csv(Path(__file__).with_suffix(".csv"))
    sentences = draw_sentences()
    assert sentences.drop("text").equals(labels.drop("features")), "the corpus is not the one that was labelled"
    texts = sentences["text"].to_list()
    wanted = {(number, each) for number, listed in enumerate(labels["features"]) for each in (listed or "").split()}
    ours, by_rules = (found_by_reviewdb(texts, labeller) for labeller in ("model", "rules"))
    print(f"{len(wanted)} labels on {len(texts)} sentences")
    for name, found in [("the model", ours), ("the rules", by_rules), ("Table 1's words", found_by_table_1(texts))]:
        right = len(found & wanted)
        print(f"{name}: precision {right / len(found):.3f}, recall {right / len(wanted):.3f}")
    if "--errors" in sys.argv:
        for number, feature in sorted(ours ^ wanted):
            print("missed" if (number, feature) in wanted else "extra", feature, repr(texts[number]))


if __name__ == "__main__":
    main()
