"""The review corpora: unlabelled sentences for the teacher to label, and a few thousand that are model-labelled."""

from pathlib import Path

import numpy as np
import polars as pl

from reviewdb.labelling.tagger.layout import POLARITY, SIDE, VERDICT
from reviewdb.labelling.text.sentences import split_reviews
from reviewdb.labelling.text.words import with_words
from reviewdb.training.examples import Example, covered

CORPORA = ("cameras", "cars", "hotels", "laptops", "tablets")
# Nothing in these categories is read, so that figures can be published from them.
HELD_OUT_CATEGORIES = ["Amsterdam Noord Holland", "Dallas Texas", "cars 2009"]


def products(data: Path) -> pl.DataFrame:
    files = {corpus: data / "corpora" / corpus / "products.parquet" for corpus in CORPORA}
    listed = pl.concat(
        pl.read_parquet(file, columns=["product_id", "name", "category"]).with_columns(corpus=pl.lit(corpus))
        for corpus, file in files.items()
    )
    return listed.filter(~pl.col("category").is_in(HELD_OUT_CATEGORIES))


def reviews(data: Path) -> pl.DataFrame:
    """Each review once, with its stars but not its feature ratings."""
    wanted = pl.col("^(review_id|product_id|title|text|rating)$")
    scans = (
        pl.scan_parquet(data / "corpora" / corpus / "reviews.parquet").select(wanted, corpus=pl.lit(corpus))
        for corpus in CORPORA
    )
    rows = pl.concat(scans, how="diagonal_relaxed").collect()
    rows = rows.join(products(data), on=["corpus", "product_id"], how="semi", maintain_order="left")
    return rows.unique(["corpus", "review_id"], keep="first", maintain_order=True).with_row_index("review_key")


def sentences(data: Path) -> pl.DataFrame:
    rows = reviews(data)
    split = split_reviews(rows.select("review_key", "title", "text"))
    split = split.join(rows.select("review_key", "corpus", "rating"), on="review_key", maintain_order="left")
    return with_words(split).drop("starts")


def labelled(data: Path) -> list[Example]:
    """Model-labelled corpus sentences. The file holds no text: it has offsets into reviews, and `start:end:label`s."""
    labels = pl.read_csv(Path(__file__).with_name("corpus_labels.csv"), infer_schema=False)
    labels = labels.with_columns(pl.col("start", "end", "verdict").cast(int))
    rows = labels.join(reviews(data), on=["corpus", "review_id"], maintain_order="left")
    rows = with_words(rows.with_columns(pl.col("text").str.slice("start", pl.col("end") - pl.col("start"))))
    examples = []
    for words, starts, verdict, sides, polarities in rows["words", "starts", "verdict", "sides", "polarities"].rows():
        example = Example.unlabelled(words, "corpus")
        if sides:
            example.word_labels[:, SIDE.start + 1] = 0.01
        if verdict is not None:
            example.sentence_labels[VERDICT.start + 1 + verdict] = 1
        for group, marks in ((SIDE, sides), (POLARITY, polarities)):
            for mark in (marks or "").split():
                start, end, label = map(int, mark.split(":"))
                span = covered(words, starts, start, end)
                example.word_labels[span, group] = np.eye(3)[label + 1] * 1.2 / len(span) ** 0.5
        examples.append(example)
    return examples
