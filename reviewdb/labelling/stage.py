"""The stage that reads text: each distinct review once, into labelled sentences."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.labelling import rules, tagger
from reviewdb.labelling.text.language import is_english
from reviewdb.labelling.text.sentences import split_reviews
from reviewdb.labelling.text.words import with_words
from reviewdb.progress import Progress
from reviewdb.resources import source_digest
from reviewdb.storage.database import Database

BATCH_BYTES = 7_000_000
# A transaction keeps every frame that it has read in memory.
BATCHES_A_TRANSACTION = 6
# Enough to keep this many of a cluster's threads busy. Each finished batch holds about 40 MB until it is stored.
BATCHES_IN_A_CLUSTER = 16

# Each review's language, and the English ones' sentences.
Labels = tuple[pl.DataFrame, pl.DataFrame]


def read_reviews(reviews: pl.DataFrame, tag: Callable[[pl.DataFrame], pl.DataFrame]) -> Labels:
    """Label a frame of `review_key`, `title` and `text`."""
    reviews = reviews.with_columns(is_english=is_english(reviews))
    sentences = tag(with_words(split_reviews(reviews.filter("is_english").drop("is_english"))))
    return reviews.select("review_key", "is_english"), sentences.drop("heading")


def read_with_model(reviews: pl.DataFrame, digest: str) -> Labels:
    """The unit of work of a thread or a cluster. It needs nothing but its arguments and the installed package."""
    if digest != model_digest():
        raise ReviewdbError("A worker has another reviewdb or another model: install the same on every worker.")
    return read_reviews(reviews, lambda sentences: tagger.packed(tagger.tag(sentences, threads=1)))


def labeller_digest(database: Database, labeller: str) -> str:
    """Changes whenever the labeller could give a text other labels."""
    if labeller == "rules":
        return f"rules {source_digest('text', 'rules')} {rules.word_lists_digest(database)}"
    if labeller == "model":
        return model_digest()
    raise ReviewdbError(f"There is no labeller {labeller!r}: choose model or rules.")


def model_digest() -> str:
    return f"model {source_digest('text', 'tagger')} {tagger.model_version()}"


def label_texts(
    database: Database,
    labeller: str,
    threads: int | None,
    executor: Executor | None,
    progress: Progress,
) -> int:
    """Label the texts that this labeller has not read yet, and return how many there were."""
    digest = labeller_digest(database, labeller)
    if database.setting("labelled_by") != digest:
        database.run("stages/labelling/forget_all")
        database.remember("labelled_by", digest)
    threads = threads or pl.thread_pool_size()
    plan = database.frame("stages/labelling/plan", most_bytes=BATCH_BYTES)
    batches = (database.frame("stages/labelling/batch", **row) for row in plan.iter_rows(named=True))
    done, total = 0, int(plan["texts"].sum())
    progress("Labelling", done, total)
    with ThreadPoolExecutor(threads) as local:
        results: Iterator[Labels]
        if labeller == "rules":
            # The rules are SQL over the warehouse's word lists, so they run where it is.
            results = (read_reviews(batch, partial(rules.label_sentences, database)) for batch in batches)
        else:
            ahead = BATCHES_IN_A_CLUSTER if executor else threads + 1
            results = _in_order(executor or local, partial(read_with_model, digest=digest), batches, ahead)
        for number, labels in enumerate(results):
            if number == 0:
                database.run("stages/labelling/start")
            elif number % BATCHES_A_TRANSACTION == 0:
                database.run("stages/labelling/next_transaction")
            done += _store(database, labels)
            progress("Labelling", done, total)
    if total:
        database.connection.commit()
    return total


def _store(database: Database, labels: Labels) -> int:
    texts, sentences = (frame.rename({"review_key": "text_no"}) for frame in labels)
    database.run("stages/labelling/store", new_texts=texts, new_sentences=sentences)
    return len(texts)


def _in_order(
    executor: Executor, read: Callable[[pl.DataFrame], Labels], batches: Iterable[pl.DataFrame], ahead: int
) -> Iterator[Labels]:
    """Like `executor.map`, which would take in the whole corpus at once."""
    pending: deque[Future[Labels]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(read, batch))
            if len(pending) >= ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
