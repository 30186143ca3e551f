"""The stage that reads text: each distinct review once, into labelled sentences."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.labelling import rules, tagger
from reviewdb.labelling.reader import Labels, read_reviews
from reviewdb.labelling.tagger.layout import LANGUAGES
from reviewdb.labelling.text.words import as_lists, end_to_end
from reviewdb.options import RefreshOptions
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage, Steps

# Each batch compiles its patterns and looks up its vocabulary, so small ones waste time, and large ones take memory.
BATCH_BYTES = 7_500_000
# A transaction compresses each full group of rows once, but keeps every frame that it has read in memory.
BATCHES_A_TRANSACTION = 6
# Enough to keep this many of a cluster's threads busy. Each finished batch is held in memory until it is stored.
BATCHES_IN_A_CLUSTER = 16
_BY_TEXT = ("labelled_texts", "sentences", "aspect_terms", "name_spans")
_TABLES = tuple(f"internal.{table}" for table in ("vocabulary", *_BY_TEXT))


def label_texts(steps: Steps, options: RefreshOptions) -> int:
    """Label the texts that have no labels yet, and return how many there were."""
    for table in _BY_TEXT:
        steps.keep(table, "text_no", matching="internal.texts")
    plan = steps.frame("batches", threads=_threads(options), most_bytes=BATCH_BYTES, least_bytes=BATCH_BYTES / 15)
    if plan.is_empty():
        return 0
    batches = (steps.frame("unlabelled_texts", **row) for row in plan.iter_rows(named=True))
    vocabulary = steps.database.select("from internal.vocabulary")
    done, total = 0, int(plan["texts"].sum())
    options.progress(STAGE.title, done, total)
    steps.database.execute("begin")
    for number, labels in enumerate(_labelled(steps, batches, options), 1):
        vocabulary = _store(steps, labels, vocabulary)
        if number % BATCHES_A_TRANSACTION == 0:
            steps.database.execute("commit; begin")
        done += len(labels.labelled_texts)
        options.progress(STAGE.title, done, total)
    steps.database.execute("commit")
    return total


def labeller_version(database: Database, options: RefreshOptions) -> str:
    if options.labeller == "rules":
        return f"rules {rules.word_lists_digest(database)}"
    if options.labeller == "model":
        return f"model {tagger.model_version()}"
    raise ReviewdbError(f"There is no labeller {options.labeller!r}: choose model or rules.")


STAGE = Stage(
    name="labelling",
    version=3,
    title="Labelling",
    reads=("internal.texts", "opinion_words", "negation_words", "comparative_words"),
    writes=_TABLES,
    caches=_TABLES,
    steps=("batches", "unlabelled_texts", "rule_labels"),
    frames=("sentence_words",),
    settings=labeller_version,
    run=label_texts,
)


def read_with_model(reviews: pl.DataFrame, versions: tuple[int, str]) -> Labels:
    """It needs nothing but its arguments and the installed package, so any worker can run it."""
    if versions != (STAGE.version, tagger.model_version()):
        raise ReviewdbError("A worker has another reviewdb or another model: install the same on every worker.")
    return read_reviews(reviews, tagger.tag, LANGUAGES)


def _threads(options: RefreshOptions) -> int:
    return BATCHES_IN_A_CLUSTER if options.executor else options.threads or pl.thread_pool_size()


def _labelled(steps: Steps, batches: Iterable[pl.DataFrame], options: RefreshOptions) -> Iterator[Labels]:
    if options.labeller == "rules":
        # The rules are SQL over the warehouse's word lists, so they run where it is.
        yield from (read_reviews(batch, partial(rules.label_sentences, steps), ["en"]) for batch in batches)
        return
    read = partial(read_with_model, versions=(STAGE.version, tagger.model_version()))
    threads = _threads(options)
    with ThreadPoolExecutor(threads) as local:
        yield from _in_order(options.executor or local, read, batches, threads + (options.executor is None))


def _store(steps: Steps, labels: Labels, vocabulary: pl.DataFrame) -> pl.DataFrame:
    """Store a batch under the warehouse's word numbers, and return the vocabulary with its new words."""
    words = labels.vocabulary.to_frame("word").join(vocabulary, on="word", how="left", maintain_order="left")
    is_new = words["word_id"].is_null()
    unused = (vocabulary["word_id"].max() or 0) + is_new.cum_sum().cast(pl.Int32)
    words = words.select(pl.col("word_id").fill_null(unused), "word")
    positions, offsets = end_to_end(labels.sentences["word_ids"])
    sentences = labels.sentences.with_columns(word_ids=as_lists(words["word_id"].gather(positions), offsets))
    for table in _BY_TEXT:
        if len(rows := sentences if table == "sentences" else getattr(labels, table)):
            steps.store(table, rows.rename({"review_key": "text_no"}))
    steps.store("vocabulary", words.filter(is_new))
    return pl.concat([vocabulary, words.filter(is_new)])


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
