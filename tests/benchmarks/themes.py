"""Themes beside BERTopic's method, on the complaints of a warehouse that is already built.

    python -m tests.benchmarks.themes reviews.duckdb

BERTopic embeds sentences with all-MiniLM-L6-v2, reduces them with UMAP, clusters them with HDBSCAN and names each
cluster by c-TF-IDF. The settings here are its defaults. It needs the train extra and umap-learn, and downloads the
encoder.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
import torch
from sklearn.cluster import HDBSCAN
from sklearn.feature_extraction.text import CountVectorizer
from transformers import AutoModel, AutoTokenizer
from umap import UMAP

from reviewdb.analysis import themes
from tests.support.warehouse import open_warehouse

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LISTED = 15
COMPLAINTS = """
    select text, list(theme_id) filter (theme_id is not null) as theme_ids
    from sentences
    left join (from theme_mentions semi join (from themes where polarity = -1) using (theme_id))
        using (review_id, sentence_no)
    where polarity = -1
    group by review_id, sentence_no, text
    order by length(text), review_id, sentence_no"""


def embedded(texts):
    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    started, vectors = time.process_time(), []
    with torch.inference_mode():
        for first in range(0, len(texts), 64):
            batch = tokenizer(texts[first : first + 64], padding=True, truncation=True, return_tensors="pt")
            summed = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
            vectors.append(torch.nn.functional.normalize(summed).numpy())
    return np.concatenate(vectors), time.process_time() - started


def names(clusters):
    counter = CountVectorizer(stop_words="english")
    counts = counter.fit_transform(clusters["text"]).toarray()
    scores = counts / counts.sum(1, keepdims=True) * np.log(1 + counts.sum(1).mean() / counts.sum(0))
    return [" ".join(counter.get_feature_names_out()[row]) for row in np.argsort(-scores)[:, :4]]


def main(path):
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder, open_warehouse(Path(folder, "w.duckdb"), like=path) as warehouse:
        for table in themes.STAGES[0].writes:
            warehouse.rows(f"delete from {table}")
        started = time.process_time()
        warehouse.run(*themes.STAGES)
        own_seconds = time.process_time() - started
        complaints = warehouse.database.select(COMPLAINTS)
        found = warehouse.database.select("select label, reviews from themes where polarity = -1 order by reviews desc")
    held = complaints["theme_ids"].is_not_null().mean()
    print(f"{len(complaints):,} sentences of complaint")
    print(f"reviewdb, with praise and alerts: {own_seconds:.1f} CPU s, {len(found)} themes, holding {held:.0%}")
    print("\n".join(f"  {reviews:6,} reviews  {label}" for label, reviews in found.head(LISTED).rows()))

    vectors, embedding_seconds = embedded(complaints["text"].to_list())
    umap = UMAP(n_components=5, min_dist=0, metric="cosine", random_state=0)
    umap.fit_transform(vectors[:100])  # So that compiling is not timed.
    started = time.process_time()
    reduced = umap.fit_transform(vectors)
    clustered = complaints.with_columns(cluster=HDBSCAN(min_cluster_size=10, copy=True).fit_predict(reduced))
    clusters = clustered.filter(pl.col("cluster") >= 0).group_by("cluster").agg(pl.col("text").str.join(" "), pl.len())
    clusters = clusters.with_columns(name=pl.Series(names(clusters))).sort("len", descending=True)
    print(
        f"MiniLM, then UMAP and HDBSCAN: {embedding_seconds:.1f} + {time.process_time() - started:.1f} CPU s, "
        f"{len(clusters)} clusters, holding {clusters['len'].sum() / len(complaints):.0%}"
    )
    print(
        "\n".join(f"  {size:6,} sentences  {name}" for name, size in clusters.select("name", "len").head(LISTED).rows())
    )


if __name__ == "__main__":
    main(sys.argv[1])
