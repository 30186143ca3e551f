"""Finds the products that sentences name, and which of them wins."""

from collections.abc import Callable
from functools import lru_cache

import polars as pl

from reviewdb.extraction.linking.aliases import Aliases
from reviewdb.extraction.linking.choosing import choose
from reviewdb.extraction.linking.phrases import PhraseFinder
from reviewdb.extraction.linking.reading import Reading, read_phrase
from reviewdb.extraction.linking.spellings import Name
from reviewdb.labelling.text.words import end_to_end
from reviewdb.storage.batches import text_batches
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage, Steps

_REMEMBERED_PHRASES = 100_000
# How sure the tagger must be for a rival to get an edge: of its side when it follows "than" or the like, of its side
# when it does not, or of both sides on average.
_CONFIDENCES = {"object_confidence": 0.82, "subject_confidence": 0.89, "pair_confidence": 0.78}
# With less, a rival is on neither side.
_LEAST_SIDE = 0.5
_FOUND = pl.Schema(
    [
        ("wording", pl.UInt32),
        ("first", pl.Int32),
        ("last", pl.Int32),
        ("model", pl.String),
        ("is_qualified", pl.Boolean),
        ("named_id", pl.String),
        ("is_sure", pl.Boolean),
    ]
)


def link_products(database: Database) -> None:
    """Bring `internal.product_mentions` up to date with the sentences and the catalogue."""
    database.run("stages/linking/plan", version="1")
    names = database.frame("stages/linking/names").partition_by("category", as_dict=True, include_key=False)
    catalogue = {
        category: Aliases(str(category), [Name(*row) for row in rows.iter_rows()])
        for (category,), rows in names.items()
    }
    finder = PhraseFinder({category: aliases.lexicon for category, aliases in catalogue.items()})

    @lru_cache(_REMEMBERED_PHRASES)
    def read(category: str, phrase: str, opens_sentence: bool, capitals_count: bool) -> list[Reading]:
        return read_phrase(phrase, catalogue[category], opens_sentence=opens_sentence, capitals_count=capitals_count)

    for batch in text_batches(database, "unlinked_texts"):
        sentences = database.frame("stages/linking/batch", models=finder.models, **batch)
        found = _placed(_find_mentions(finder.find(sentences), catalogue, read), sentences)
        database.run("stages/linking/store_mentions", found=found, **batch)
    database.run("stages/linking/own_names")


def find_comparisons(database: Database) -> None:
    """Rebuild `comparisons` from the product and feature mentions."""
    database.run("stages/linking/parties", least_side=_LEAST_SIDE)
    database.run("stages/linking/verdicts", least_side=_LEAST_SIDE, **_CONFIDENCES)
    database.run("stages/linking/comparisons")


def _find_mentions(
    phrases: pl.DataFrame, catalogue: dict[str, Aliases], read: Callable[..., list[Reading]]
) -> pl.DataFrame:
    # Where a phrase has no capital for them to bear on, these two are the same for all its uses.
    phrase = pl.col("phrase")
    phrases = phrases.with_columns(
        opens_sentence=(pl.col("word_no") == 1) & ~phrase.str.contains("^[a-z0-9]+(?: |$)"),
        capitals_count=pl.col("capitals_count") | (phrase == phrase.str.to_lowercase()),
    )
    context = ["category", "phrase", "opens_sentence", "capitals_count", "product_id"]
    # People write names in few ways, so each way is read once, however many sentences have it.
    wordings = phrases.select(context).unique()

    found = [
        (number, each.first, each.last, each.model, each.is_qualified, *choose(each, product_id, catalogue[category]))
        for number, (category, *wording, product_id) in enumerate(wordings.iter_rows())
        for each in read(category, *wording)
    ]
    return (
        phrases.join(wordings.with_row_index("wording"), on=context)
        .join(pl.DataFrame(found, _FOUND, orient="row"), on="wording")
        .select(
            "row",
            "model",
            "is_qualified",
            "named_id",
            "is_sure",
            first_word=pl.col("word_no") + pl.col("first"),
            last_word=pl.col("word_no") + pl.col("last"),
        )
    )


def _placed(mentions: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
    """Replace each mention's `row` in `sentences` with that sentence's keys, and the name as it stands there."""
    rows, (words, offsets) = mentions["row"], end_to_end(sentences["words"])
    first, last = (pl.Series(offsets)[rows] + mentions[end] - 1 for end in ("first_word", "last_word"))
    starts, _ = end_to_end(sentences["starts"])
    start, end = starts[first], starts[last] + words[last].str.len_chars()
    return mentions.drop("row").with_columns(
        *sentences.select("product_id", "text_no", "sentence_no")[rows],
        span_start=start,
        span_end=end,
        name=sentences["text"][rows].str.slice(start, end - start),
    )


def _link(steps: Steps, options: object) -> None:
    link_products(steps.database)
    find_comparisons(steps.database)


STAGES = (
    Stage(
        name="linking",
        version=1,
        title="Finding rivals",
        reads=("internal.model_names", "internal.sentences", "internal.feature_mentions"),
        writes=("internal.product_mentions", "internal.linked_texts", "comparisons"),
        caches=("internal.product_mentions", "internal.linked_texts"),
        steps=(),
        run=_link,
    ),
)
