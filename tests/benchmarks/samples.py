"""Prints a seeded random sample of a warehouse's opinions, links or comparisons, to be judged by reading.

python tests/benchmarks/samples.py reviews.duckdb links --seed 1

With REVIEWDB_DATA set, the corpus sentences that were labelled for training are left out. Comparisons come
from the half of the reviews that their score was not fitted to, and share no sentence with the other half's labels.
"""

import argparse
import os
from pathlib import Path

import duckdb
import polars as pl

TRAINING = Path(__file__).parents[2] / "reviewdb" / "training"

# Rows are ordered by a digest of their key, so a seed gives the same sample on any machine and in any row order.
QUERIES = {
    "opinions": """
        select name, feature || if(opinions.polarity > 0, ' +', ' -'), text, span_start, span_end
        from opinions
        join sentences using (review_id, sentence_no)
        join products on products.product_id = opinions.product_id
        where opinions.polarity <> 0 and feature <> 'overall' and text not in (select unnest($trained))
        order by md5(concat_ws(' ', $seed, review_id, sentence_no, feature))
        limit $size
    """,
    "links": """
        select products.name, 'names ' || rival, sentence, span_start, span_end
        from links
        join products using (product_id)
        where sentence not in (select unnest($trained))
        order by md5(concat_ws(' ', $seed, review_id, sentence_no, span_start))
        limit $size
    """,
    "comparisons": """
        select
            products.name,
            format('{}: {} beats {}', feature, winners.name, losers.name),
            sentences.text,
            span_start,
            span_end
        from comparisons
        join sentences using (review_id, sentence_no)
        join products on products.product_id = comparisons.product_id
        join products as winners on winners.product_id = winner_id
        join products as losers on losers.product_id = loser_id
        where md5(review_id) >= '8' and sentences.text not in (select unnest($trained))
        order by md5(concat_ws(' ', $seed, review_id, sentence_no, feature, winner_id, loser_id))
        limit $size
    """,
    "brand_comparisons": """
        select name, format('{}: {} beats {}', feature, winner_brand, loser_brand), text, span_start, span_end
        from brand_comparisons
        join sentences using (review_id, sentence_no)
        join products on products.product_id = brand_comparisons.product_id
        where text not in (select unnest($trained))
        order by md5(concat_ws(' ', $seed, review_id, sentence_no, feature, winner_brand, loser_brand))
        limit $size
    """,
}


def trained_sentences(data):
    """The training files hold only offsets: into a review by its id, or into a file's row."""
    by_id = pl.read_csv(TRAINING / "corpus_labels.csv")
    by_row = pl.concat(pl.read_csv(file, columns=range(6)) for file in sorted(TRAINING.glob("labels/*.csv")))
    fitted = pl.read_csv(TRAINING / "comparison_labels.csv", columns=range(4)).unique()
    for file in sorted(data.glob("corpora/*/reviews.parquet")):
        texts = pl.read_parquet(file, columns=["review_id", "text"]).with_row_index("row")
        first_texts = texts.unique("review_id", keep="first")
        for labels, source, key in (
            (by_id.filter(corpus=file.parent.name), first_texts, "review_id"),
            (by_row.filter(file=str(file.relative_to(data)), column="text"), texts, "row"),
        ):
            rows = labels.cast({key: source[key].dtype}).join(source, on=key).select("text", "start", "end")
            yield from (text[start:end].strip() for text, start, end in rows.iter_rows())
        first_rows = pl.read_parquet(file).unique("review_id", keep="first").cast({"review_id": pl.String})
        for row in fitted.join(first_rows, on="review_id").iter_rows(named=True):
            yield row[row["column"]][row["start"] : row["end"]].strip()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("warehouse")
    parser.add_argument("relation", choices=QUERIES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=100)
    arguments = parser.parse_args()
    trained = list(trained_sentences(Path(os.environ["REVIEWDB_DATA"]))) if "REVIEWDB_DATA" in os.environ else [""]
    with duckdb.connect(arguments.warehouse, read_only=True) as connection:
        rows = connection.execute(
            QUERIES[arguments.relation], {"seed": arguments.seed, "size": arguments.size, "trained": trained}
        )
        for number, (reviewed, claim, sentence, start, end) in enumerate(rows.fetchall(), start=1):
            print(f"{number}. In a review of {reviewed}, {claim}")
            print(f"   {sentence[:start]}[{sentence[start:end]}]{sentence[end:]}")


if __name__ == "__main__":
    main()
