"""A warehouse whose labels the test sets itself, so that later stages are tested apart from any labeller."""

import zlib

import duckdb
import polars as pl

from reviewdb.extraction import domains, features
from reviewdb.extraction.domains.files import parse_domain
from reviewdb.labelling.tagger import packed
from reviewdb.labelling.text.words import with_words
from reviewdb.storage import schema
from reviewdb.storage.database import Database


class Stage:
    def __init__(self, path):
        self.path = path
        self.database = Database(duckdb.connect(str(path), config={"threads": 1}))
        schema.upgrade(self.database)
        self.texts = 0

    def rows(self, query, *values):
        return self.database.connection.execute(query, values).fetchall()

    def clear(self):
        for table in ("texts", "labelled_texts", "sentences", "counted_reviews", "product_mentions", "matched_texts"):
            self.rows(f"delete from internal.{table}")
        for table in ("products", "comparisons"):
            self.rows(f"delete from {table}")
        domains.choose_domain(self.database, None)

    def use(self, domain, categories=None):
        """Choose a built-in domain by name, or one given as TOML."""
        chosen = parse_domain(domain, default_name="mine") if "=" in domain else domains.read_domain(domain)
        domains.choose_domain(self.database, chosen, categories)

    def add(self, texts, *, category="all", polarity=0, polarities=None, sides=None, targets=None):
        """Add one-sentence reviews, whose ids are their texts. Each of the last three gives words their percentages."""

        def by_word(percentages):
            percent = pl.element().replace_strict(percentages or {"": 0}, default=0, return_dtype=pl.Int8)
            return pl.col("words").list.eval(percent)

        frame = with_words(pl.DataFrame({"text": texts}).with_row_index("text_no", self.texts + 1)).with_columns(
            text_hash=pl.Series([zlib.crc32(text.encode()) for text in texts]),
            polarities=by_word(polarities),
            sides=by_word(sides),
            targets=by_word(targets),
            heads=by_word({}),
        )
        is_tagged = any(each is not None for each in (polarities, sides, targets))
        frame = packed(frame).with_columns(pl.when(is_tagged).then("labels"), is_comparative=sides is not None)
        self.texts += len(texts)
        self.database.connection.register("added", frame.to_arrow())
        self.rows("insert into internal.texts by name select text_no, text_hash, text from added")
        self.rows("insert into internal.labelled_texts by name select text_no, true as is_english from added")
        self.rows(
            "insert into internal.sentences by name select * exclude (text_hash), 1 as sentence_no,"
            " ? as polarity, 0.75 as confidence from added",
            polarity,
        )
        self.rows(
            "insert into internal.counted_reviews by name"
            " select text as review_id, $1 as product_id, $1 as listing_id, text_no from added",
            category,
        )
        self.rows(
            "insert into products by name select $1 as product_id, $1 as name, 'Vexa' as brand, $1 as category"
            " where $1 not in (select product_id from products)",
            category,
        )

    def name_product(self, word, named_id):
        """Mark every use of a word as naming a product."""
        self.rows(
            "insert into internal.product_mentions by name select product_id, text_no, sentence_no,"
            " list_position(words, $1) as first_word, first_word as last_word, 0 as span_start, 0 as span_end,"
            " $1 as name, $2 as named_id, internal.side_of(labels[first_word]) / 100 as side"
            " from internal.sentences join internal.counted_reviews using (text_no) where list_contains(words, $1)",
            word,
            named_id,
        )

    def refresh(self):
        assigned = domains.assign_domains(self.database)
        features.match_features(self.database)
        features.find_opinions(self.database)
        return assigned

    def features_of(self, text):
        return {feature for (feature,) in self.rows("select feature from features_in(?)", text)}

    def votes(self):
        return dict(self.rows("select feature, polarity from opinions"))
