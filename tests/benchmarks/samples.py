"""Prints a seeded random sample of a warehouse's links or comparisons, to be judged by reading.

python tests/benchmarks/samples.py reviews.duckdb links --seed 1
"""

import argparse

import duckdb

# Rows are ordered by a digest of their key, so a seed gives the same sample on any machine and in any row order.
QUERIES = {
    "links": """
        select products.name, 'names ' || rival, sentence, span_start, span_end
        from links
        join products using (product_id)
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
        order by md5(concat_ws(' ', $seed, review_id, sentence_no, feature, winner_id, loser_id))
        limit $size
    """,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("warehouse")
    parser.add_argument("relation", choices=QUERIES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=100)
    arguments = parser.parse_args()
    with duckdb.connect(arguments.warehouse, read_only=True) as connection:
        rows = connection.execute(QUERIES[arguments.relation], {"seed": arguments.seed, "size": arguments.size})
        for number, (reviewed, claim, sentence, start, end) in enumerate(rows.fetchall(), start=1):
            print(f"{number}. In a review of {reviewed}, {claim}")
            print(f"   {sentence[:start]}[{sentence[start:end]}]{sentence[end:]}")


if __name__ == "__main__":
    main()
