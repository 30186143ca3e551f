"""The public labelled sentences, as examples. Sentences that also occur in a dev split are left out."""

import re
from pathlib import Path

import numpy as np
import polars as pl

from reviewdb.labelling.tagger.layout import COMPARATIVE, LONGEST_PIECE, POLARITY, SIDE, TARGET, VERDICT
from reviewdb.labelling.text.words import with_words
from reviewdb.training.examples import Example, covered, fingerprint

CLAUSE_BREAKS = {",", ".", ";", "!", "?", "(", ")", "but", "and", "though", "although", "however", "while", "except"}
# How far a sentence with no label can be trusted to hold no opinion. SemEval 2014 marks named targets only.
SILENCE = {"oats": 1.0, "semeval16": 1.0, "huliu": 0.3}


def dev_fingerprints(data: Path) -> set[str]:
    texts = [
        text
        for name in ("opinions", "comparisons")
        for text in pl.read_parquet(data / "labelled" / f"{name}.parquet").filter(pl.col("split") != "train")["text"]
    ]
    return {key for text in texts for key in _fingerprints(text)}


def _fingerprints(text: str) -> set[str]:
    """A text's own fingerprint and its longer sentences', since some sources label whole reviews."""
    sentences = (fingerprint(sentence) for sentence in re.split(r"[.!?]\s", text))
    return {fingerprint(text), *(key for key in sentences if len(key) > 25)}


def _train_rows(data: Path, name: str) -> pl.DataFrame:
    dev = dev_fingerprints(data)
    rows = pl.read_parquet(data / "labelled" / f"{name}.parquet").filter(split="train")
    return rows.filter(pl.Series([dev.isdisjoint(_fingerprints(text)) for text in rows["text"]]))


def _by_sentence(rows: pl.DataFrame, *labels: str) -> list[tuple]:
    grouped = rows.group_by("source", "text", maintain_order=True).agg(labels=pl.struct(*labels))
    grouped = with_words(grouped).filter(pl.col("words").list.len().is_between(1, LONGEST_PIECE))
    return grouped.select("source", "words", "starts", "labels").rows()


def opinion_words(data: Path, kind: str) -> set[str]:
    lines = (data / "lexicon" / f"{kind}-words.txt").read_text("latin-1").splitlines()
    return {line for line in lines if line[:1].isalpha()}


def opinions(data: Path) -> list[Example]:
    lexicon = opinion_words(data, "positive") | opinion_words(data, "negative")
    return opinion_examples(_train_rows(data, "opinions"), lexicon)


def opinion_examples(rows: pl.DataFrame, lexicon: set[str]) -> list[Example]:
    """Examples from rows of source, text, start, end and polarity."""
    examples = []
    for source, words, starts, labels in _by_sentence(rows, "start", "end", "polarity"):
        example = Example.unlabelled(words, source)
        marked = [label for label in labels if label["polarity"] is not None]
        spans = [
            (covered(words, starts, label["start"], label["end"]), label["polarity"])
            for label in marked
            if label["start"] is not None
        ]
        if marked:
            _spread(example, [label["polarity"] for label in marked], spans, lexicon)
        elif source in SILENCE:
            example.word_labels[:, POLARITY.start + 1] = SILENCE[source] / len(words)
            example.sentence_labels[VERDICT.start + 1] = SILENCE[source]
        else:
            continue
        if spans or not marked:
            example.word_labels[:, TARGET] = 0.1, 0
        for span, polarity in spans:
            example.word_labels[span, POLARITY] = np.eye(3)[polarity + 1] / max(len(span), 1) ** 0.5
            example.word_labels[span, TARGET] = 0, 0.15 * abs(polarity)
        examples.append(example)
    return examples


def _spread(example: Example, polarities: list[int], spans: list[tuple[list[int], int]], lexicon: set[str]) -> None:
    """Labellers mark nouns, but "filthy" or "died" can stand for a feature too: they share their clause's label."""
    words, votes = example.words, [polarity for polarity in polarities if polarity] or [0]
    example.sentence_labels[VERDICT] = np.bincount(np.add(votes, 1), minlength=3) / len(votes)
    if example.source == "mams":  # Its sentences were picked for being mixed, and often have unmarked opinions.
        example.sentence_labels *= 0.3
    clauses = np.cumsum([word in CLAUSE_BREAKS for word in words])
    unanimous = len(set(polarities)) == 1
    for i, word in enumerate(words):
        nearby = {polarity for span, polarity in spans if span and clauses[span[0]] == clauses[i]}
        if len(nearby) == 1:
            example.word_labels[i, POLARITY.start + nearby.pop() + 1] = 0.3 if word in lexicon else 0.04
        elif unanimous:
            weight = 0.15 if word in lexicon else 0 if spans else 0.7 / len(words)
            example.word_labels[i, POLARITY.start + polarities[0] + 1] = weight


def comparisons(data: Path) -> list[Example]:
    examples = []
    rows = _train_rows(data, "comparisons")
    for source, words, starts, labels in _by_sentence(rows, "is_comparative", "subject", "object", "preference"):
        example = Example.unlabelled(words, source)
        comparative = any(label["is_comparative"] for label in labels)
        # In CompSent, false only means that neither of two given things is preferred.
        if source == "compsent19" and not comparative:
            continue
        example.sentence_labels[COMPARATIVE.start + comparative] = 2 if source == "camera_coqe" else 0.15
        if source == "camera_coqe" or not comparative:
            example.word_labels[:, SIDE.start + 1] = 0.03
        sides: dict[tuple[int, ...], set[int]] = {}
        for label in labels:
            lead = {"better": 1, "worse": -1}.get(label["preference"], 0)
            for role, side in (("subject", lead), ("object", -lead)):
                if label[role]:
                    sides.setdefault(tuple(covered(words, starts, label[role][0], label[role][-1])), set()).add(side)
        for span, found in sides.items():
            verdicts = list(found - {0} or {0})
            share = np.eye(3)[np.add(verdicts, 1)].mean(axis=0)
            example.word_labels[list(span), SIDE] = share / max(len(span), 1) ** 0.5
        examples.append(example)
    return examples


def pros_and_cons(data: Path) -> list[Example]:
    """Fragments typed under Pros or Cons: with their heading and, where long enough to hold an opinion, without."""
    examples = []
    rows = with_words(pl.read_parquet(data / "labelled" / "pros_cons.parquet").unique("text", maintain_order=True))
    for i, (words, polarity) in enumerate(rows.select("words", "polarity").rows()):
        if not 0 < len(words) <= 40 or {"none", "nothing", "but"} & set(words):
            continue
        headed = len(words) < 3 or i % 4 == 0
        example = Example.unlabelled(["pros" if polarity > 0 else "cons", ":"] * headed + words, "pros_cons")
        example.word_labels[2 * headed :, POLARITY.start + polarity + 1] = 0.8 / len(words)
        example.sentence_labels[VERDICT.start + polarity + 1] = 0.4
        examples.append(example)
    return examples
