"""Loads reviews with the labels that their markup gives, in place of the model's.

`[my old Z5](name other loser)` is a name, `[this one](winner)` an unnamed side, and `[lens](lens + compared)` a
feature. Sentences are parted by ` | `, and may end in `@+`, `@-` or `@update`. A review's id is its markup.
"""

import re
from contextlib import contextmanager

import polars as pl

import reviewdb
from reviewdb.extraction import linking, opinions
from reviewdb.labelling.text.words import with_words
from tests.support.warehouse import open_warehouse

FEATURES = ("overall", "lens", "flash", "battery")
STAGES = (linking.PRODUCTS, *linking.STAGES, *opinions.STAGES)
_MARK = re.compile(r"\[(.*?)\]\((.*?)\)")
_SIDES = {"winner": 0.95, "loser": -0.95, "unsure": 0.2, "compared": 0.9, "reversed": -0.9}


@contextmanager
def labelled(folder, products, reviews, labeller="model"):
    """A warehouse after linking and opinions. `products` are rows of the products file; `reviews` are by product id."""
    marked = [(product_id, text) for product_id, texts in reviews.items() for text in texts]
    rows = [{"review_id": text, "product_id": key, "text": f"{key} {text}"} for key, text in marked]
    reviewdb.open(folder / "loaded.duckdb").load(pl.DataFrame(rows), pl.DataFrame(products, infer_schema_length=None))
    with open_warehouse(folder / "labelled.duckdb", like=folder / "loaded.duckdb") as warehouse:
        warehouse.rows("insert into category_domains by name select distinct category, 'test' as domain from products")
        warehouse.rows("update internal.counted_reviews set is_copy = false")
        texts = warehouse.rows("select text_no, review_id from internal.counted_reviews")
        _insert_labels(warehouse, texts, labeller == "model")
        warehouse.run(*STAGES, labeller=labeller)
        yield warehouse


def _insert_labels(warehouse, texts, has_model):
    parts = [(text_no, number, part) for text_no, text in texts for number, part in enumerate(text.split(" | "), 1)]
    plain = with_words(pl.DataFrame({"text": [_plain(part) for *_, part in parts]}))
    word_ids = {word: number for number, word in enumerate(plain["words"].explode().unique(maintain_order=True))}
    tables = {"sentences": [], "name_spans": [], "feature_mentions": []}
    update_no = 0
    for (text_no, sentence_no, part), row in zip(parts, plain.iter_rows(named=True), strict=True):
        key = {"text_no": text_no, "sentence_no": sentence_no}
        update_no = update_no * (sentence_no > 1) + ("@update" in part)
        tables["sentences"].append(
            key
            | {"text": row["text"], "length": len(row["text"]), "in_title": False, "update_no": update_no}
            | {"word_ids": [word_ids[word] for word in row["words"]], "starts": row["starts"], "is_wish": False}
            | {
                "polarity": ("@+" in part) - ("@-" in part),
                "confidence": 0.75,
                "polarities": [0] if has_model else None,
            }
            | {"is_comparative": any(side in part for side in _SIDES) or " than " in part}
        )
        for mark in _MARK.finditer(part):
            start, tags = len(_MARK.sub(r"\1", part[: mark.start()])), mark[2].split()
            end = start + len(mark[1])
            inside = [number for number, each in enumerate(row["starts"], 1) if start <= each < end]
            span = key | {"first_word": inside[0], "last_word": inside[-1], "span_start": start, "span_end": end}
            span |= {"is_other": "other" in tags, "side": sum(_SIDES.get(tag, 0.0) for tag in tags)}
            if tags[0] in FEATURES:
                polarity = ("+" in tags) - ("-" in tags)
                vote = {"polarity": polarity, "confidence": 0.75 * abs(polarity), "phrase_start": 0, "phrase_end": end}
                tables["feature_mentions"].append(span | vote | {"domain": "test", "score": 1.5, "feature": tags[0]})
            elif has_model:
                tables["name_spans"].append(span | {"name": mark[1], "is_name": "name" in tags})
    tables["vocabulary"] = [{"word_id": number, "word": word} for word, number in word_ids.items()]
    for table, rows in tables.items():
        if rows:
            warehouse.insert(f"internal.{table}", rows)


def _plain(part):
    return re.sub(r" @\S+", "", _MARK.sub(r"\1", part))
