"""Puts sentences into a warehouse as a labeller would."""

import re

import polars as pl

from reviewdb.extraction import linking
from reviewdb.labelling.legacy import packed
from reviewdb.labelling.text.words import with_words
from reviewdb.loading import catalogue
from tests.support.catalogue import number_of

SIDES = {"+": 95, "-": -95, "?": 50, "": 0}


def review(shop, listing_id, texts, *, has_sides=True, polarity=0, is_comparative=True):
    """Each text is a review with itself as its id, and " | " between sentences.

    "Z5{+}" is a word that wins, "Z5{-}" one that loses, and "Z5{?}" one that may win. "lens{f}" names a feature.
    """
    shop.post(listing_id, {text: text for text in texts})
    rows = [(text, number, part) for text in texts for number, part in enumerate(text.split(" | "), start=1)]
    frame = with_words(pl.DataFrame({"text": [re.sub(r"\{.\}", "", part) for _, _, part in rows]}))
    sentences, features = [], []
    for (text, sentence_no, part), row in zip(rows, frame.iter_rows(named=True), strict=True):
        marks = {found.start() - 3 * before: found[1] for before, found in enumerate(re.finditer(r"\{(.)\}", part))}
        marked = [marks.get(start + len(word), "") for word, start in zip(row["words"], row["starts"], strict=True)]
        key = {"text_no": number_of(text), "sentence_no": sentence_no}
        sides, none = [[SIDES.get(mark, 0) for mark in marked]], [[0] * len(marked)]
        tagged = pl.DataFrame({"sides": sides, "polarities": none, "heads": none, "targets": none})
        labels = packed(tagged)["labels"].to_list()[0] if has_sides else None
        sentences.append(
            row | key | {"labels": labels, "polarity": polarity, "is_comparative": is_comparative, "confidence": 0.7}
        )
        features += [
            key
            | {"domain": "cameras", "feature": word, "first_word": word_no, "last_word": word_no}
            | dict.fromkeys(["span_start", "span_end", "polarity", "confidence"], 0)
            for word_no, (word, mark) in enumerate(zip(row["words"], marked, strict=True), start=1)
            if mark == "f"
        ]
    shop.insert("internal.sentences", sentences)
    if features:
        shop.insert("internal.feature_mentions", features)


def link(shop):
    catalogue.assign_products(shop.database)
    linking.link_products(shop.database)
