"""F1 of the votes on features in labelled dev sentences, for kinds of product with no word list.

    REVIEWDB_DATA=... python tests/benchmarks/any_product.py

tasks.json gives each kind's features: a description, and a pattern for the labellers' categories. Each kind is built
twice, with a domain file of those descriptions and with no options. Where the labels have no polarity, mentions count.
"""

import json
import os
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import polars as pl

import reviewdb

DATA = Path(os.environ["REVIEWDB_DATA"])


def labelled_votes(rows, features):
    votes = set()
    for text, category, polarity in rows.drop_nulls("category").select("text", "category", "polarity").iter_rows():
        names = [name for name, (pattern, _) in features.items() if re.search(pattern, category.lower())]
        if names and polarity != 0:
            votes.add((text, names[0], polarity))
    return votes


def found_votes(texts, descriptions, *, with_polarity):
    reviews = pl.DataFrame({"review_id": [f"s{number}" for number in range(len(texts))], "text": texts})
    with tempfile.TemporaryDirectory() as folder:
        domain = Path(folder, "domain.toml")
        domain.write_text("".join(f"features.{name}.description = {json.dumps(text)}\n" for name, text in descriptions))
        warehouse = reviewdb.open(Path(folder, "reviews.duckdb"))
        warehouse.build(reviews.with_columns(product_id=pl.lit("p")), domain=domain if descriptions else None)
        rows = warehouse.sql("select review_id, feature, polarity from opinions where feature <> 'overall'").rows()
    votes = {(texts[int(review[1:])], feature, sign if with_polarity else None) for review, feature, sign in rows}
    return {vote for vote in votes if vote[2] != 0}


def under_labellers_names(found, wanted):
    """A found feature takes the labellers' name that most of its votes have, if a third of them do."""
    labels, overlaps = defaultdict(list), defaultdict(Counter)
    for text, name, sign in sorted(wanted):
        labels[text, sign].append(name)
    for text, feature, sign in sorted(found):
        overlaps[feature].update(labels[text, sign])
    uses = Counter(feature for _, feature, _ in found)
    names = {
        feature: name
        for feature, counts in overlaps.items()
        for name, count in counts.most_common(1)
        if 3 * count >= uses[feature]
    }
    return {(text, names[feature], sign) for text, feature, sign in found if feature in names}


def main():
    opinions = pl.read_parquet(DATA / "labelled/more_opinions.parquet").filter(split="dev", language="en")
    english = pl.read_parquet(DATA / "labelled/opinions.parquet").filter(split="dev")
    opinions = pl.concat([english, opinions], how="diagonal_relaxed")
    scores = []
    for kind, task in json.loads((DATA / "tasks.json").read_text(encoding="utf-8")).items():
        if task["language"] != "en":
            continue
        rows = opinions.filter(source=task["source"], domain=task["domain"])
        texts, has_polarity = rows["text"].unique(maintain_order=True).to_list(), rows["polarity"].count() > 0
        wanted = labelled_votes(rows, task["features"])
        descriptions = [(name, text) for name, (_, text) in task["features"].items()]
        described, unaided = (found_votes(texts, given, with_polarity=has_polarity) for given in (descriptions, []))
        both = (described, under_labellers_names(unaided, wanted))
        scores.append([2 * len(found & wanted) / (len(found) + len(wanted)) for found in both])
        print("{:12} described {:.3f}, unaided {:.3f}".format(kind, *scores[-1]), flush=True)
    print("{:12} described {:.3f}, unaided {:.3f}".format("mean", *map(mean, zip(*scores, strict=True))))


if __name__ == "__main__":
    main()
