"""The model's figures in docs/results.md: labellers side by side on the dev splits, calibration, heads and speed.

REVIEWDB_DATA=DIR python tests/benchmarks/labellers.py [--teacher training-run]

Needs `pip install vaderSentiment`, and for the teacher the `train` extra.
"""

import argparse
import os
import time
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from reviewdb.labelling.tagger import decisions, label_spans, tag
from reviewdb.labelling.tagger.layout import POLARITY
from reviewdb.labelling.text.sentences import split_reviews
from reviewdb.labelling.text.words import tokenise
from reviewdb.training import treebank
from reviewdb.training.examples import Example, covered, tokenised
from reviewdb.training.written import SIGNS

DATA = Path(os.environ["REVIEWDB_DATA"])


def dev(name):
    return pl.read_parquet(DATA / "labelled" / f"{name}.parquet").filter(split="dev")


def by_vader(spans):
    analyser = SentimentIntensityAnalyzer()
    score = pl.Series([analyser.polarity_scores(text)["compound"] for text in spans["text"]])
    return spans.with_columns(polarity=score.sign() * (score.abs() >= 0.05))


def by_teacher(work, spans):
    """It reads the first 200 words of each text, as one sentence."""
    from reviewdb.training.recipe import Recipe

    texts = spans["text"].unique().to_list()
    words = {text: (found[:200], starts[:200]) for text, (found, starts) in zip(texts, tokenised(texts), strict=True)}
    passages, chances = [[Example.unlabelled(words[text][0], text)] for text in texts], {}
    for example, labels, _, _ in Recipe(DATA, work, 0).teacher.read(passages):
        chances[example.source] = labels[:, POLARITY]

    def vote(text, start, end):
        complaint, neutral, praise = chances[text][covered(*words[text], start, end)].T
        votes = np.where(praise > complaint, praise, -complaint)
        return int(np.sign(max(votes[np.abs(votes) * decisions.NO_VOTE_ODDS > neutral], key=abs, default=0)))

    return spans.with_columns(polarity=pl.Series([vote(*row) for row in spans.rows()]))


def opinions(label):
    gold = pl.concat(
        [dev("opinions").with_columns(language=pl.lit("en")), dev("more_opinions")], how="diagonal_relaxed"
    )
    gold = gold.drop_nulls(["start", "polarity"]).unique(["text", "start", "polarity"], maintain_order=True)
    return label(gold.select("text", "start", "end")).with_columns(
        gold["language"], want=gold["polarity"], data=gold["source"] + "/" + gold["domain"]
    )


def polarity_figures(rows):
    right, found = (pl.col("polarity") == pl.col("want")).mean(), {}
    english, polar = rows.filter(language="en"), pl.col("want") != 0
    for name, chosen in [("polarity", polar), ("with neutral", pl.col("data").str.contains("semeval14|mams"))]:
        by_set = english.filter(chosen).group_by("data").agg(right)
        found |= {f"{name}, {data}": value for data, value in by_set.rows()}
        found[f"{name}, mean of the English sets"] = by_set["polarity"].mean()
    others = rows.filter(polar, pl.col("language") != "en").group_by("language").agg(right)
    return found | {f"polarity in {language}": value for language, value in others.rows()}


def comparison_figures():
    gold = dev("comparisons").filter(source="camera_coqe")
    whole = gold.unique("text", maintain_order=True)
    flags, wanted = label_spans(whole.select("text", start=0, end=0))["is_comparative"], whole["is_comparative"]
    sides = pl.concat(
        gold.filter(pl.col("preference").is_in(["better", "worse"]))
        .drop_nulls(role)
        .select(
            "text",
            start=pl.col(role).list.first(),
            end=pl.col(role).list.last(),
            want=pl.when(preference=wins).then(pl.lit("winner")).otherwise(pl.lit("loser")),
        )
        for role, wins in [("subject", "better"), ("object", "worse")]
    )
    sides = label_spans(sides.unique(maintain_order=True).filter(pl.len().over("text", "start") == 1))
    right = sides["side"] == sides["want"]
    return {
        "comparative, F1": 2 * (flags & wanted).sum() / (flags.sum() + wanted.sum()),
        "side, right when answered": right.mean(),
        "side, share answered": right.is_not_null().mean(),
    }


def italian_figures():
    """On 100 random sentences of AliExpress reviews. They are model-labelled, as offsets, and were not trained on."""
    texts = pl.read_parquet(DATA / "today/multi_aliexpress.parquet")["text"]
    rows = pl.read_csv(Path(__file__).with_name("italian.csv"))
    text = pl.lit(texts.gather(rows["row"])).str.slice("start", pl.col("end") - pl.col("start"))
    rows = rows.with_columns(text=text, sentence_no=1, heading=0).with_row_index("review_key")
    found = tag(*tokenise(rows))
    mark = pl.col("marks").str.split("|").list.eval(pl.element().str.split(":"))
    marks = rows.select("review_key", "text", mark).explode("marks").drop_nulls()
    start, end, tags = (pl.col("marks").list.get(i) for i in range(3))
    want = tags.str.tail(1).replace_strict(SIGNS)
    marks = label_spans(marks.with_columns(start=start.cast(int), end=end.cast(int), tags=tags, want=want))
    polar = marks.filter(pl.col("want") != 0)
    wanted = {
        (key, name, sign) for key, tags, sign in polar["review_key", "tags", "want"].rows() for name in tags.split()
    }
    votes = found.aspect_terms.filter(pl.col("polarity") != 0, pl.col("feature") != "overall")
    sure = votes.filter(pl.col("confidence") >= 0.7, pl.col("feature_confidence") >= 0.6)
    votes, sure = (set(each["review_key", "feature", "polarity"].rows()) for each in (votes, sure))
    return {
        "read as Italian": (found.sentences["language"] == "it").sum(),
        "opinions": len(polar),
        "polarity right": (polar["polarity"] == polar["want"]).sum(),
        "votes on features": len(votes),
        "feature and polarity right": len(votes & wanted),
        "sure votes": len(sure),
        "sure and right": len(sure & wanted),
    }


def calibration():
    band = (pl.col("confidence") * 5).floor().clip(1, 4) / 5
    right = (pl.col("polarity") == pl.col("want")).mean()
    bands = opinions(label_spans).group_by(band.alias("from"))
    return bands.agg(pl.len(), pl.col("confidence").mean(), right=right).sort("from")


def noun_links():
    """F1 on the pairs of a noun and its head or dependent, leaving out punctuation, for the model and for windows."""
    trees = [tree for tree in treebank.trees(DATA, "dev") if tree.sentence_id.startswith("reviews")]
    frame = pl.DataFrame({"text": [" ".join(tree.words) for tree in trees], "heading": 0, "sentence_no": 1})
    offsets = tag(*tokenise(frame.with_row_index("review_key"))).sentences["heads"].to_list()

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
        return enumerate(np.arange(len(tree.words)) + offsets[n][: len(tree.words)])

    def window(width, n, tree):
        return ((i, j) for j in range(len(tree.words)) for i in range(max(j - width, 0), j))

    windows = {f"window of {width}": f1(partial(window, width)) for width in (1, 2, 3)}
    return {"sentences": len(trees), "model": f1(model), "model, with direction": f1(model, True), **windows}


def speed():
    reviews = pl.read_parquet(DATA / "corpora/cameras/reviews.parquet").unique("review_id", maintain_order=True)
    sentences, vocabulary = tokenise(split_reviews(reviews.sample(5000, seed=0).with_row_index("review_key")))
    tag(sentences.head(1), vocabulary)
    started = time.process_time()
    tag(sentences, vocabulary)
    spent = time.process_time() - started
    return {"sentences": round(len(sentences) / spent), "words": round(sentences["word_ids"].list.len().sum() / spent)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--teacher", type=Path, help="the --work folder of a finished training run with seed 0")
    work = parser.parse_args().teacher
    labellers = {"model": label_spans, "VADER": by_vader} | ({"teacher": partial(by_teacher, work)} if work else {})
    found = {name: polarity_figures(opinions(label)) for name, label in labellers.items()}
    found["model"] |= comparison_figures()
    with pl.Config(tbl_rows=-1, float_precision=3, fmt_str_lengths=50, tbl_formatting="MARKDOWN"):
        names = sorted(found["model"])
        print(pl.DataFrame({"figure": names} | {name: [row.get(n) for n in names] for name, row in found.items()}))
        print(calibration())
    print("Italian:", italian_figures())
    print("links of nouns, F1:", noun_links())
    print("tagged in a CPU second:", speed())


if __name__ == "__main__":
    main()
