"""What speed.py times from inside a process. Each function runs in a folder with the case's files."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from statistics import median

WAREHOUSE = "reviews.duckdb"
MACROS = [
    "from top_products($feature)",
    "from rank_by(map([$feature, 'overall'], [2, 1]), price_quartile := 2)",
    "from why($product, $feature)",
    "from why($product, 'overall')",
    "from head_to_head($product, $rival)",
    "from strengths($product)",
    "from trend($feature, $product)",
    "from trend('overall', period := 'week')",
    "from star_drivers()",
    "from brand_vs_rivals($brand)",
    "from informative_reviews($product, $feature)",
    "from star_drivers(product := $product)",
    "from problems($product)",
    "from praise($product)",
    "from alerts",
    "from alerts_until(date '2013-06-01')",
    "from theme_quotes($theme, $product)",
    "from theme_timeline($theme)",
    "from theme_segments($theme)",
    "from by_segment($product, 'language')",
    "from ranking_moves",
    "from features_in($text)",
    "select words_of($text)",
    "select rule_polarity($text)",
    "select rule_is_comparative($text)",
    "from rule_labels($text)",
]
LABEL_IN_SQL = "select opinions_in(text) from (select text from reviews limit 50000)"
# The peers are slow, so they read a sample, and their time is scaled up.
PEER_REVIEWS, PEER_SENTENCES = 10_000, 3_000
TRANSFORMER = "sentence-transformers/all-MiniLM-L6-v2"


def say(title, seconds, note=""):
    print(f"    {title[:70]:70} {seconds:9.3f} s {note}".rstrip(), flush=True)


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def query(text):
    import duckdb

    with duckdb.connect(WAREHOUSE, read_only=True) as client:
        return client.sql(text).pl()


def staged(*arguments):
    """The command line, with the time of each stage that takes over a fiftieth of a second."""
    from reviewdb.cli import main
    from reviewdb.storage.stages import Stage

    @contextmanager
    def with_time(stage, database, opened=Stage.open):
        start, cpu = time.perf_counter(), time.process_time()
        with opened(stage, database) as steps:
            yield steps
        if (seconds := time.perf_counter() - start) > 0.02:
            say(stage.name, seconds, f"{time.process_time() - cpu:7.2f} CPU s")

    Stage.open = with_time
    sys.argv = ["reviewdb", *arguments]
    main()


def python_build():
    import reviewdb

    reviewdb.open("python.duckdb").build("reviews.parquet", "products.parquet")
    Path("python.duckdb").unlink()


def sizes():
    reviews, sentences = (query(f"select count(*) from {name}").item() for name in ("reviews", "sentences"))
    size, text = Path(WAREHOUSE).stat().st_size, query("select sum(strlen(text))::bigint from reviews").item()
    print(f"    {reviews:,} reviews, {sentences:,} sentences, {size / 1e6:,.0f} MB, {size / text:.1f} times the text")


def macros():
    """On the most reviewed product and the most discussed feature, each call from a new read-only connection."""
    import duckdb

    from reviewdb.reference import public_objects

    names = [each["name"] for each in public_objects() if "macro" in each["kind"]]
    assert [name for name in names if not any(f"{name}(" in call for call in MACROS)] == []
    (product, brand), (rival, _) = query(
        "select product_id, brand from rankings join products using (product_id) "
        "where feature = 'overall' order by mentions desc limit 2"
    ).rows()
    feature = query("select arg_max(feature, rff) from feature_stats").item()
    values = {"product": product, "rival": rival, "brand": brand, "feature": feature, "text": "The lens is sharper."}
    values["theme"] = query("select arg_max(theme_id, reviews) from themes").item()
    for call in MACROS:
        times, given = [], {name: value for name, value in values.items() if f"${name}" in call}
        if None in given.values():
            continue
        for _ in range(3):
            with duckdb.connect(WAREHOUSE, read_only=True) as client:
                times.append(seconds_of(partial(_fetch, client, call, given)))
        say(call, median(times))


def _fetch(client, call, given):
    client.sql(call, params=given).fetchall()


def functions():
    import reviewdb

    texts = query("select text from reviews limit 50000")
    spans = query('select sentence as text, span_start as start, span_end as "end" from opinion_details limit 500000')
    nodes = query("select product_id, positive, negative from nodes where feature = 'overall'")
    edges = query("select product_id, other_id, positive, negative from edges where feature = 'overall'")
    for title, size, work in (
        ("label_spans", f"{len(spans):,} spans", lambda: reviewdb.label_spans(spans)),
        ("opinions_in, in Polars", f"{len(texts):,} texts", lambda: texts.select(reviewdb.opinions_in("text"))),
        ("opinions_in, in SQL", f"{len(texts):,} texts", lambda: reviewdb.open(WAREHOUSE).sql(LABEL_IN_SQL)),
        ("prank", f"{len(nodes):,} products", lambda: reviewdb.prank(nodes, edges)),
    ):
        say(f"{title}, first call", seconds_of(work), size)
        say(f"{title}, again", seconds_of(work))


def _vader(texts):
    from nltk.tokenize.punkt import PunktSentenceTokenizer
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    splitter, vader = PunktSentenceTokenizer(), SentimentIntensityAnalyzer()
    return sum(vader.polarity_scores(sentence)["compound"] for text in texts for sentence in splitter.tokenize(text))


def _sample(relation, size):
    """Texts, and how many times as many the relation has."""
    texts = query(f"select text from {relation} using sample reservoir({size} rows) repeatable (0)")["text"].to_list()
    return texts, query(f"select count(*) from {relation}").item() / len(texts)


def punkt_and_vader(processes):
    """Labelling alone, once the processes have started."""
    if not find_spec("vaderSentiment"):
        print("    Punkt and VADER: not timed, since vaderSentiment is not installed")
        return
    texts, scale = _sample("reviews", PEER_REVIEWS)
    with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
        list(pool.map(_vader, [["Ready."]] * processes))
        seconds = seconds_of(lambda: list(pool.map(_vader, [texts[part::processes] for part in range(processes)])))
    say(
        f"Punkt and VADER in {processes} process{'es' * (processes > 1)}, scaled from {len(texts):,} reviews",
        seconds * scale,
    )


def transformer():
    """The forward pass alone, on all cores, over sentences that are already split and sorted by length."""
    if not find_spec("transformers"):
        print("    MiniLM: not timed, since the train extra is not installed")
        return
    import torch
    from transformers import AutoModel, AutoTokenizer

    texts, scale = _sample("sentences", PEER_SENTENCES)
    texts.sort(key=len)
    tokeniser, model = AutoTokenizer.from_pretrained(TRANSFORMER), AutoModel.from_pretrained(TRANSFORMER)

    @torch.inference_mode()
    def read():
        for first in range(0, len(texts), 64):
            model(**tokeniser(texts[first : first + 64], padding=True, truncation=True, return_tensors="pt"))

    say(f"MiniLM-L6, scaled from {len(texts):,} sentences", seconds_of(read) * scale)
