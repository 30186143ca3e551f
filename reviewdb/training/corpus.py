"""The unlabelled review corpora."""

from pathlib import Path

import polars as pl

from reviewdb.labelling.text.sentences import split_reviews

# Never read, so that figures can be published from them.
HELD_OUT_CORPORA = ["en_gamestop", "en_sephora", "en_speakers"]
HELD_OUT_CATEGORIES = ["Amsterdam Noord Holland", "Dallas Texas", "cars 2009"]
MOST_REVIEWS = 16_000
_COLUMNS = {"name": pl.String, "title": pl.String, "text": pl.String, "rating": pl.Float64, "language": pl.String}


def reviews(data: Path) -> pl.DataFrame:
    """Each distinct text with its `corpus`, product `name`, stars and `language`, but not its feature ratings."""
    files = sorted(data.glob("today/*.parquet"))
    frames = {file.stem: pl.read_parquet(file) for file in files if file.stem not in HELD_OUT_CORPORA}
    for file in sorted(data.glob("corpora/*/reviews.parquet")):
        products = pl.read_parquet(file.with_name("products.parquet"), columns=["product_id", "name", "category"])
        products = products.filter(~pl.col("category").is_in(HELD_OUT_CATEGORIES))
        listed = pl.read_parquet(file).join(products, on="product_id", maintain_order="left")
        frames[file.parent.name] = listed.with_columns(language=pl.lit("en"))
    rows = pl.concat(
        frame.select(
            *(
                (pl.col(name) if name in frame else pl.lit(None)).cast(kind).alias(name)
                for name, kind in _COLUMNS.items()
            ),
            corpus=pl.lit(corpus),
        )
        for corpus, frame in frames.items()
    )
    return rows.drop_nulls("text").unique("text", keep="first", maintain_order=True).with_row_index("review_key")


def sample(data: Path) -> pl.DataFrame:
    """No more of any corpus than MOST_REVIEWS, so that the old and large ones don't drown the rest."""
    return reviews(data).filter(pl.int_range(pl.len()).shuffle(0).over("corpus") < MOST_REVIEWS)


def sentences(data: Path) -> pl.DataFrame:
    """The sample's sentences, in review order. The few in Italian are all that it can be measured on."""
    rows = sample(data).filter(pl.col("language") != "it")
    split = split_reviews(rows.select("review_key", "title", "text"))
    split = split.select("review_key", "sentence_no", "text", "heading")
    return split.join(
        rows.select("review_key", "corpus", "name", "rating", "language"), on="review_key", maintain_order="left"
    )
