"""Corpora of any size and shape, made by recombining the public reviews in REVIEWDB_DATA.

Each is written to reviews.parquet and products.parquet in the current folder.
"""

import os
import random
import shutil
from itertools import count
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

CORPORA = Path(os.environ["REVIEWDB_DATA"]) / "corpora"


def public(name):
    """A corpus's distinct reviews, and its products."""
    reviews = pl.read_parquet(CORPORA / name / "reviews.parquet").drop_nulls("text")
    reviews = reviews.unique("review_id", keep="first", maintain_order=True)
    return reviews, pl.read_parquet(CORPORA / name / "products.parquet")


def recombined(reviews, wanted):
    """Frames of distinct reviews: each is the first half of one review's sentences and the rest of a neighbour's."""
    sentences = pl.col("text").str.extract_all(r"(?s).+?(?:[.!?]+ |$)")
    half = (sentences.list.len() + 1) // 2
    halves = reviews.sort("product_id", maintain_order=True).with_columns(
        opening=sentences.list.head(half).list.join("").str.strip_chars(),
        ending=sentences.list.slice(half).list.join(""),
    )
    seen = pl.Series([], dtype=pl.UInt64)
    for step in count():
        endings = halves["ending"].gather((pl.int_range(len(halves), eager=True) + step) % len(halves))
        new = halves.with_columns(text=pl.col("opening") + " " + endings, review_id=pl.col("review_id") + f"-{step}")
        hashes = new["text"].hash()
        is_new = hashes.is_first_distinct() & ~hashes.is_in(seen.implode())
        new = new.filter(is_new).drop("opening", "ending")
        yield new.sample(min(len(new), wanted - len(seen)), seed=step)
        seen = pl.concat([seen, hashes.filter(is_new)])
        if len(seen) >= wanted:
            return


def write(frames, products):
    """Write the reviews a frame at a time."""
    frames = iter(frames)
    first = next(frames).to_arrow()
    with pq.ParquetWriter("reviews.parquet", first.schema) as file:
        file.write_table(first)
        for frame in frames:
            file.write_table(frame.to_arrow())
    products.write_parquet("products.parquet")


def as_published(name):
    for file in ("reviews.parquet", "products.parquet"):
        shutil.copyfile(CORPORA / name / file, file)


def as_csv(name):
    for file in ("reviews", "products"):
        pl.read_parquet(CORPORA / name / f"{file}.parquet").write_csv(f"{file}.csv")


def recent(name):
    reviews = pl.read_parquet(CORPORA.parent / "today" / f"{name}.parquet").drop_nulls("text")
    reviews.with_columns(review_id=pl.format("r{}", pl.int_range(pl.len()))).write_parquet("reviews.parquet")


def one_percent_more():
    """Writes more.parquet: new reviews of the same products. Each mixes two reviews, so that it is no copy."""
    reviews = pl.read_parquet("reviews.parquet").unique("review_id", maintain_order=True).gather_every(100)
    sentences = pl.col("text").str.split(". ")
    text = pl.concat_list(sentences.list.gather_every(2), sentences.shift().list.gather_every(2, 1)).list.join(". ")
    reviews.with_columns(review_id="new-" + pl.col("review_id"), text=text).drop_nulls("text").write_parquet(
        "more.parquet"
    )


def cameras(size):
    reviews, products = public("cameras")
    if size < len(reviews):
        busy = reviews["product_id"].value_counts(sort=True)["product_id"].head(10).implode()
        reviews, products = (frame.filter(pl.col("product_id").is_in(busy)) for frame in (reviews, products))
    write(recombined(reviews, size), products)


def spread(size, products, categories):
    """Reviews dealt out over made-up products."""
    rng = random.Random(0)
    brands = [
        a + b for a in ("Al", "Bre", "Cor", "Dun", "El", "Fal", "Gor", "Hal") for b in ("vix", "dora", "tek", "mont")
    ]
    names = [
        f"{rng.choice(brands)} {''.join(rng.choices('ABCDEFGHKLMPRSTVXZ', k=2))}{rng.randrange(10, 9999)} "
        f"{rng.choice(['Digital Camera', '12 MP Camera with 5x Zoom', 'Kit'])} ({rng.choice(['Black', 'Red'])})"
        for _ in range(products)
    ]
    listed = pl.DataFrame({"name": names}).with_row_index("number")
    number = pl.col("number")
    listed = listed.with_columns(
        product_id=pl.format("p{}", number),
        category=pl.format("Aisle {}", number % categories),
        price=20 + number % 500,
    )

    dealt = (
        frame.with_columns(product_id=listed["product_id"].sample(len(frame), with_replacement=True, seed=step))
        for step, frame in enumerate(recombined(public("cameras")[0], size))
    )
    write(dealt, listed.drop("number"))


def unpunctuated(characters):
    """One review of this length with no punctuation, beside 100 ordinary ones."""
    reviews, products = public("cameras")
    words = reviews["text"].str.to_lowercase().str.replace_all("[^a-z]+", " ").str.join(" ").item()
    enormous = reviews[100:101].with_columns(text=pl.lit(words[:characters]), title=pl.lit(None, pl.String))
    write([reviews.head(100), enormous], products)
