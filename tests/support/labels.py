"""Reviews whose labels the test writes itself, so that features are tested apart from the model."""

import re

import polars as pl

from reviewdb.extraction import domains, features
from reviewdb.extraction.domains.files import parse_domain
from reviewdb.labelling.text.words import with_words

# [words](key:probability next_key:probability sign), in which each part is optional.
_TERM = re.compile(r"\[(.+?)\]\((.*?)\)")
_SIGNS = {"+": 1, "-": -1}


class LabelledReviews:
    """Fills an open warehouse with reviews of one sentence each, whose ids are their texts."""

    def __init__(self, warehouse):
        self.warehouse, self.rows, self.database = warehouse, warehouse.rows, warehouse.database
        self.word_ids, self.texts = {}, {}

    def clear(self):
        stored = ("texts", "labelled_texts", "sentences", "aspect_terms", "counted_reviews", "discovered_domains")
        for table in ("products", *(f"internal.{table}" for table in (*stored, "matched_texts"))):
            self.rows(f"delete from {table}")
        domains.choose_domain(self.database, None)

    def use(self, domain, categories=None):
        """Choose a built-in domain by name, or one given as TOML."""
        chosen = parse_domain(domain, default_name="mine") if "=" in domain else domains.read_domain(domain)
        domains.choose_domain(self.database, chosen, categories)

    def add(self, marked_texts, *, category="all", language="en", rules_polarity=None):
        """Each word of a term votes with 80%. With `rules_polarity`, only the sentence has a label."""
        plain = with_words(pl.DataFrame({"text": [_TERM.sub(r"\1", marked) for marked in marked_texts]}))
        known, sentences, terms = len(self.word_ids), [], []
        for marked, (text, words, starts) in zip(marked_texts, plain.iter_rows(), strict=True):
            keys = {"text_no": len(self.texts) + 1, "sentence_no": 1}
            self.texts[keys["text_no"]] = text
            found = [keys | _term(marked, match, starts) for match in _TERM.finditer(marked)]
            votes = {at: 80 * one["polarity"] for one in found for at in range(one["first_word"] - 1, one["last_word"])}
            terms += found
            sentences.append(
                keys
                | {"text": text, "length": len(text), "starts": starts, "polarity": rules_polarity or 0}
                | {"word_ids": [self.word_ids.setdefault(word, len(self.word_ids)) for word in words]}
                | {"polarities": None if rules_polarity else [votes.get(at, 0) for at in range(len(words))]}
            )
        self._store(pl.DataFrame(sentences), category, language)
        new_words = [{"word": word, "word_id": number} for word, number in self.word_ids.items() if number >= known]
        for table, rows in {"aspect_terms": terms, "vocabulary": new_words}.items():
            if rows:
                self.warehouse.insert(f"internal.{table}", rows)

    def refresh(self):
        """Returns each category's domain."""
        self.warehouse.run(*features.STAGES)
        return dict(self.rows("from category_domains"))

    def mentions(self):
        """For each text, its (words, feature, polarity) in order."""
        found = {self.texts[text_no]: [] for (text_no,) in self.rows("select text_no from internal.counted_reviews")}
        columns = "text_no, span_start, span_end, feature, polarity"
        query = f"select {columns} from internal.labelled_mentions('internal.matched_texts') order by all"
        for text_no, start, end, *label in self.rows(query):
            found[self.texts[text_no]].append((self.texts[text_no][start:end], *label))
        return found

    def votes(self, domain, marked_texts, **options):
        """The mentions of each text in a domain, written as in `battery- screen+ lens`."""
        self.clear()
        self.use(domain)
        self.add(list(marked_texts), **options)
        self.refresh()
        found = self.mentions()
        return {
            marked: " ".join(feature + ("", "+", "-")[sign] for _, feature, sign in found[_TERM.sub(r"\1", marked)])
            for marked in marked_texts
        }

    def features(self, domain):
        return [
            name for (name,) in self.rows("select feature from features where domain = ? order by position", domain)
        ]

    def features_in(self, text):
        return {feature for (feature,) in self.rows("select feature from features_in(?)", text)}

    def _store(self, sentences, category, language):
        rows = sentences.with_columns(
            **dict.fromkeys(["product_id", "listing_id", "name", "category"], pl.lit(category)),
            **dict.fromkeys(["is_comparative", "is_wish", "in_title"], False),
            review_id="text",
            text_hash="text_no",
            brand=pl.lit("Vexa"),
            language=pl.lit(language),
            confidence=0.75,
            update_no=0,
        )
        self.rows("delete from products where product_id = ?", category)
        tables = ("internal.texts", "internal.labelled_texts", "internal.sentences", "internal.counted_reviews")
        for table, added in {**dict.fromkeys(tables, rows), "products": rows.head(1)}.items():
            columns = {name for name, *_ in self.rows(f"describe {table}")}
            self.warehouse.insert(table, added.select(columns & set(rows.columns)))


def _term(marked, match, starts):
    start = len(_TERM.sub(r"\1", marked[: match.start()]))
    end = start + len(match[1])
    places = [place for place, offset in enumerate(starts, 1) if start <= offset < end]
    polarity = sum(_SIGNS.get(tag, 0) for tag in match[2].split())
    senses = [(*tag.split(":"), 0.9)[:2] for tag in match[2].split() if tag not in _SIGNS] + [(None, 0)] * 2
    return {
        **{"first_word": places[0], "last_word": places[-1], "span_start": start, "span_end": end},
        **{"polarity": polarity, "confidence": 0.8 * abs(polarity), "is_other": False, "side": 0.0},
        **{"feature": senses[0][0], "feature_confidence": float(senses[0][1])},
        **{"next_feature": senses[1][0], "next_confidence": float(senses[1][1])},
    }
