"""Sentences generated from the grammar in `grammar/`, for the kinds of sentence that the public labels lack.

A rule is `name: one | another`, and is expanded with a sign: good or bad for the reviewed product. `name+` and `name-`
apply to one sign only. `{name}` expands a rule with the same sign, `{!name}` with the opposite, `{?name}` with either
and `{+name}` with plus. `(one|another|)` is a choice in place. Square brackets label their words: `[p ...]` with the
sign as polarity, `[0 ...]` with no vote, `[s ...]` as the reviewed product's side of a comparison, `[o ...]` as the
other side, and `[n ...]` as neither.
"""

import random
import re
import string
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from reviewdb.labelling.tagger.layout import COMPARATIVE, POLARITY, SIDE, VERDICT
from reviewdb.labelling.text.words import with_words
from reviewdb.training.examples import Example, covered

# Each kind's rule, its share of the sentences, and whether it is comparative (None: it varies).
KINDS = {
    "single": (6, False), "negation": (6, False), "idiomatic": (7, None), "implicit": (6, False), "mixed": (12, False),
    "emoticon": (3, False), "listed": (3, False), "wish": (4, None), "question": (2, False), "neutral": (4, False),
    "aside": (5, None), "comparison": (32, True), "tie": (3, True), "mention": (5, None), "expectation": (1, None),
}  # fmt: skip
TOKEN = re.compile(r"(?<= )[:;]-?[()]|\{[!?+]?\w+\}|\[\w |[\]()|]|[^\s{\[\]()|]+")

# A choice among sequences, whose items are words, rule names in braces, or a label (or "") with a choice inside.
Choice = list[list["str | tuple[str, Choice]"]]
Piece = tuple[str, str, int]


def _parse(tokens: Iterator[str]) -> Choice:
    choice: Choice = [[]]
    for token in tokens:
        if token in (")", "]"):
            break
        if token == "|":
            choice.append([])
        else:
            choice[-1].append((token[1:2], _parse(tokens)) if token[0] in "([" else token)
    return choice


class Grammar:
    def __init__(self, terms: list[str], brands: list[str], models: list[str], rng: random.Random) -> None:
        self.rng = rng
        invented = [self._invented_name() for _ in range(2000)]
        self.rules: dict[str, Choice] = {
            "term": [[term] for term in terms],
            "brand": [[brand] for brand in brands],
            "model": [[model] for model in rng.choices(models, k=1200) + invented],
        }
        for file in sorted((Path(__file__).parent / "grammar").glob("*.txt")):
            for name, body in re.findall(r"^([\w+-]+):(.*)", file.read_text("utf-8"), re.MULTILINE):
                self.rules[name] = _parse(iter(TOKEN.findall(body)))

    def _invented_name(self) -> str:
        letters, digits = string.ascii_lowercase, string.digits
        alphabets = {"a": letters, "9": digits, "c": "bcdfgklmnprstvxz", "v": "aeiou"}
        shapes = ["a99", "aa999", "a9a", "99a", "aa 9999", "a - 9", "aaa - 99", "a9", "999", "a 99", "aa99 aa"]
        shape = self.rng.choice([*shapes, "cvcv", "cvcvc", "cvcv a9", "cvcvcv 9", "cvcva9", "aaa", "9a mark ii"])
        name, _, suffix = shape.partition(" mark")
        drawn = "".join(self.rng.choice(alphabets.get(symbol, symbol)) for symbol in name)
        return f"{drawn} mark{suffix}" if suffix else drawn

    def expand(self, choice: Choice, sign: int, label: tuple[str, int] = ("", 0)) -> Iterator[Piece]:
        """Pieces of text, each with the label and the sign of the brackets around it."""
        for item in self.rng.choice(choice):
            if isinstance(item, tuple):
                yield from self.expand(item[1], sign, (item[0], sign) if item[0] else label)
            elif item[0] == "{":
                inner = {"!": -sign, "+": 1, "?": self.rng.choice([-1, 1])}.get(item[1], sign)
                name = item.strip("{}!?+")
                yield from self.expand(self.rules.get(name + "+-"[inner < 0]) or self.rules[name], inner, label)
            else:
                yield item, *label

    def examples(self, count: int) -> list[Example]:
        kinds = self.rng.choices(list(KINDS), [share for share, _ in KINDS.values()], k=count)
        drawn = [list(self.expand([[f"{{{k}}}"]], -1 if k == "wish" else self.rng.choice([-1, 1]))) for k in kinds]
        texts = with_words(
            pl.DataFrame({"text": [" ".join(text for text, _, _ in pieces) for pieces in drawn]}, {"text": str})
        )
        return [
            _labelled(*row)
            for row in zip(kinds, drawn, texts["words"].to_list(), texts["starts"].to_list(), strict=True)
        ]


def _labelled(kind: str, pieces: list[Piece], words: list[str], starts: list[int]) -> Example:
    example = Example.unlabelled(words, "generated")
    example.word_labels[:, SIDE.start + 1] = 0.03
    columns: dict[int, list[int]] = defaultdict(list)
    at = 0
    for text, label, sign in pieces:
        if label:
            group = POLARITY if label in "p0" else SIDE
            column = group.start + 1 + {"p": sign, "s": sign, "o": -sign}.get(label, 0)
            columns[column] += covered(words, starts, at, at + len(text))
        at += len(text) + 1
    for column, span in columns.items():
        example.word_labels[span, POLARITY if column < POLARITY.stop else SIDE] = 0
        example.word_labels[span, column] = 0.8 / len(span) ** 0.5
    votes = [sign for _, label, sign in pieces if label in ("p", "s")] or [0]
    example.sentence_labels[VERDICT] = 0.6 * np.bincount(np.add(votes, 1), minlength=3) / len(votes)
    if (comparative := KINDS[kind][1]) is not None:
        example.sentence_labels[COMPARATIVE.start + comparative] = 0.05
    return example


def grammar_for(data: Path, products: pl.DataFrame, rng: random.Random) -> Grammar:
    """The grammar, with feature terms from the labelled sentences and names from the catalogue."""
    rows = pl.read_parquet(data / "labelled" / "opinions.parquet").filter(pl.col("polarity") != 0, split="train")
    term = pl.col("term").str.to_lowercase()
    terms = rows.select(term).filter(term.str.contains(r"^[a-z]{3,}( [a-z]+)?$"), pl.len().over(term) >= 3)
    names = products.select("corpus", words=pl.col("name").str.to_lowercase().str.extract_all(r"[a-z][\w-]+"))
    brands = names.select(brand=pl.col("words").list.first()).drop_nulls().filter(pl.len().over("brand") >= 4)
    cars = names.filter(corpus="cars")["words"].list.slice(1, 2).list.join(" ")
    return Grammar(sorted(set(terms["term"])), sorted(set(brands["brand"])), sorted(set(cars) - {""}), rng)
