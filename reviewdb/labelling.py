"""The stage that reads text: each distinct review once, into labelled sentences."""

from collections.abc import Callable
from functools import partial

import polars as pl

from reviewdb import rules
from reviewdb.errors import ReviewdbError
from reviewdb.progress import Progress
from reviewdb.resources import source_digest
from reviewdb.storage.database import Database
from reviewdb.text.language import is_english
from reviewdb.text.sentences import split_reviews
from reviewdb.text.words import with_words

BATCH_BYTES = 8_000_000

Tagger = Callable[[pl.DataFrame], pl.DataFrame]


def read_reviews(reviews: pl.DataFrame, tag: Tagger) -> tuple[pl.DataFrame, pl.DataFrame]:
    """From `review_key`, `title` and `text` to each review's language, and the English ones' labelled sentences."""
    reviews = reviews.with_columns(is_english=is_english(reviews))
    sentences = tag(with_words(split_reviews(reviews.filter("is_english").drop("is_english"))))
    return reviews.select("review_key", "is_english"), sentences.drop("heading")


def labeller_digest(database: Database, labeller: str) -> str:
    """Changes whenever the labeller could give a text other labels."""
    if labeller == "rules":
        return f"rules {source_digest('text', 'rules')} {rules.word_lists_digest(database)}"
    if labeller == "model":
        from reviewdb import tagger

        return f"model {source_digest('text', 'tagger')} {tagger.model_version()}"
    raise ReviewdbError(f"There is no labeller {labeller!r}: choose model or rules.")


def choose_tagger(database: Database, labeller: str, threads: int | None) -> Tagger:
    if labeller == "rules":
        return partial(rules.label_sentences, database)
    from reviewdb import tagger

    return partial(tagger.tag, threads=threads)


def label_texts(database: Database, labeller: str, threads: int | None, progress: Progress) -> int:
    """Label the texts that this labeller has not read yet, and return how many there were."""
    digest = labeller_digest(database, labeller)
    if database.setting("labelled_by") != digest:
        database.run("stages/labelling/forget_all")
        database.remember("labelled_by", digest)
    batches = database.frame("stages/labelling/plan", batch_bytes=BATCH_BYTES)
    tag, done, total = choose_tagger(database, labeller, threads), 0, int(batches["texts"].sum())
    for first_text, last_text, count in batches.iter_rows():
        progress("Labelling", done, total)
        reviews = database.frame("stages/labelling/batch", first_text=first_text, last_text=last_text)
        texts, sentences = (frame.rename({"review_key": "text_no"}) for frame in read_reviews(reviews, tag))
        database.run("stages/labelling/store", new_texts=texts, new_sentences=sentences)
        done += count
    return total
