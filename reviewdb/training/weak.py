"""Weak labels for corpus sentences: features from the library's words, and names from the catalogues."""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise, product
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import polars as pl

from reviewdb.labelling.tagger.layout import DISCLOSURE, LANGUAGES, NAME, OTHER, OVERALL, TERM, WISH
from reviewdb.labelling.text.words import with_words
from reviewdb.training.examples import MASK, Example, fingerprint, tokenised

LIBRARY = Path(__file__).parents[1] / "extraction" / "domains" / "library"
LONGEST_PHRASE, NAME_WORDS = 5, 4
MASKED = 0.2
_MODEL_NUMBER = re.compile(r"[a-z]{1,3}\d{1,4}[a-z]{0,2}|\d+d")


class Match(NamedTuple):
    span: list[int]
    features: list[int]
    is_named: bool  # By `words`, and not only implied.


class Library:
    def __init__(self) -> None:
        files = sorted(LIBRARY.glob("*.toml"))
        entries = {key: entry for file in files for key, entry in tomllib.loads(file.read_text("utf-8")).items()}
        self.features = ["overall", *sorted(entries)]
        listed = [
            (" ".join(choice), field, self.features.index(key))
            for key, entry in entries.items()
            for field in ("words", "implied_by", *LANGUAGES)
            for phrase in entry.get(field, [])
            for choice in product(*(word.split("|") for word in phrase.split()))
        ]
        self._phrases: dict[tuple[str, ...], dict[int, bool]] = defaultdict(dict)
        for (words, _), (_, field, feature) in zip(tokenised(row[0] for row in listed), listed, strict=True):
            self._phrases[(field if field in LANGUAGES else "en", *map(_stem, words))][feature] = field != "implied_by"
        # By language, a few words that name each feature, with its key.
        self.nouns = {
            language: [
                (" ".join(word.split("|")[0] for word in phrase.split()), key)
                for key, entry in entries.items()
                for phrase in entry.get("words" if language == "en" else language, [])[:3]
                if "#" not in phrase
            ]
            for language in LANGUAGES
        }
        self._first_words = {phrase[1] for phrase in self._phrases}

    def matches(self, words: list[str], language: str) -> Iterator[Match]:
        """Leftmost, longest first."""
        stems, end = [_stem(word) for word in words], 0
        for start in (i for i, stem in enumerate(stems) if stem in self._first_words):
            for stop in range(min(start + LONGEST_PHRASE, len(stems)), start, -1):
                if start >= end and (found := self._phrases.get((language, *stems[start:stop]))):
                    yield Match(list(range(start, end := stop)), list(found), any(found.values()))


def _stem(word: str) -> str:
    return "#" if word.isdigit() else word.lower().removesuffix("s") if len(word) > 3 else word.lower()


class Names:
    """The words of catalogue names that are model numbers, or brands and series that reviewers capitalise."""

    def __init__(self, reviews: pl.DataFrame) -> None:
        reviews = reviews.filter(pl.col("language") != "de")
        word = pl.col("word")
        # Only a capital that follows a lower-case word says anything.
        uses = reviews.select(word=pl.col("text").str.extract_all(r"\p{Ll} \p{L}+").explode().str.slice(2))
        capitals = uses.group_by(word.str.to_lowercase()).agg(
            share=word.str.contains(r"^\p{Lu}").mean(), acronym=word.str.contains(r"^\p{Lu}+$").mean(), uses=pl.len()
        )
        names = with_words(reviews.select(text=pl.col("name").str.replace(r"^\d{4} ", "").unique().sort()))["words"]
        listed = pl.DataFrame({"word": names.list.head(NAME_WORDS), "brand": names.list.first()})
        # The first word of a long name is often a place or a person, unless other names start with it too.
        listed = listed.with_columns(listings=pl.len().over("brand"))
        listed = listed.filter((pl.col("listings") >= 5) | (word.list.len() == 1))
        listed = listed.filter(pl.col("brand").is_in(capitals.filter(pl.col("share") > 0.55)["word"].implode()))
        names, leads = listed["word"], (word == pl.col("brand")).mean() > 0.6
        own = listed.explode("word").group_by("word").agg(brands=pl.col("brand").n_unique(), leads=leads)
        # A word that follows several brands is a kind of product or a place, and so are most acronyms.
        is_series = (pl.col("brands") == 1) & (pl.col("acronym") < pl.col("share") / 2)
        is_proper = (pl.col("share") > 0.55) & (pl.col("uses") >= 20) & (pl.col("leads") | is_series)
        is_number = word.str.contains(f"^(?:{_MODEL_NUMBER.pattern})$") & (pl.col("brands") <= 2)
        own = own.join(capitals, on="word", how="left").filter(word.str.len_chars() > 1, is_proper | is_number)
        self.words = set(own["word"])
        self._pairs = {pair for name in names.to_list() for pair in pairwise(name)}
        known = ([name[i] for i in self.find(name)] for name in names.to_list() if name and name[0] in self.words)
        self._products = sorted({tuple(name) for name in known}) or [("vexa",)]

    def find(self, words: list[str]) -> list[int]:
        found: list[int] = []
        for i, word in enumerate(lower := [word.lower() for word in words]):
            continues = found[-1:] == [i - 1] and (lower[i - 1], word) in self._pairs
            if found[-1:] == [i - 2] and lower[i - 1] == "-" and re.fullmatch(r"[a-z]|[a-z]{0,3}\d+[a-z]{0,2}", word):
                found += [i - 1, i]
                continue
            is_model = found[-1:] == [i - 1] and _MODEL_NUMBER.fullmatch(word)
            if (
                word in self.words
                or is_model
                or (continues and word.isalnum() and (len(word) < 4 or not word.isalpha()))
            ):
                found.append(i)
        return found

    def label(self, example: Example) -> None:
        for i, word in enumerate(example.words):
            if not _MODEL_NUMBER.fullmatch(word.lower()) and not example.records["labels"][i, NAME.stop - 1]:
                example.label([i], NAME, 0, 0.04 if word == word.lower() or i == 0 else 0.01)
        label_name(example, self.find(example.words))

    def label_others(self, example: Example, reviewed: str | None) -> None:
        """A name with a word that the reviewed product's lacks is another's. Its brand alone may be either."""
        own = fingerprint(reviewed or "")
        if not any(word in self.words for word in (reviewed or "").lower().split()):
            return
        for _, run in groupby(enumerate(self.find(example.words)), lambda pair: pair[1] - pair[0]):
            span = [i for _, i in run]
            name = [fingerprint(example.words[i]) for i in span]
            is_other = any(word not in own for word in name)
            if is_other or not own.startswith("".join(name)) or len(name) > 1:
                example.label(span, OTHER, is_other, 0.3 / len(span) ** 0.5)

    def random(self, is_brand: bool, rng: random.Random) -> str:
        """A real or a made-up name, as a reviewer might type it."""
        brand, *model = rng.choice(self._products)
        if rng.random() < 0.4:
            brand = "".join(rng.choice("bdfgklmnprstvxz") + rng.choice("aeiouy") for _ in range(rng.randint(2, 3)))
            brand = brand[: rng.randint(3, 6)]
        if not model or rng.random() < 0.3:
            code = f"{rng.choice(ascii_uppercase)}{rng.randint(1, 10 ** rng.randint(1, 3))}"
            series = f"{rng.choice(self._products)[-1]} {rng.choice(['2', '3', '4', '5', '12', 'pro', 'max', 'mini'])}"
            model = [rng.choice([code, code, series])]
        name = brand if is_brand else " ".join([brand] * (rng.random() < 0.55) + model)
        return rng.choices([name.title(), name, name.upper()], [0.65, 0.28, 0.07])[0]


def label_name(example: Example, positions: list[int]) -> None:
    """A name stands for its product as a whole."""
    example.label(positions, NAME, 1, 0.3)
    example.label_features([i for i in positions if not example.records["feature_weight"][i] > 0.1], [OVERALL], 0.15)


def label(example: Example, matches: list[Match], names: Names, rng: random.Random) -> Example:
    """Masking a matched word now and then makes the model tell the feature from the rest of the sentence."""
    names.label(example)
    # Few sentences are either, so these are seldom wrong.
    example.label_sentence(WISH, 0, 0.03)
    example.label_sentence(DISCLOSURE, 0, 0.05)
    for span, features, is_named in matches:
        example.label_features(span, features, (0.5 if is_named else 0.3) / len(span) ** 0.5)
        example.label(span, TERM, 1, 0.06 if is_named else 0.03)
    if matches and rng.random() < MASKED:
        hidden = rng.choice(matches).span
        example.records["feature_weight"][hidden] *= 0.5
        return example.with_words([MASK if i in hidden else word for i, word in enumerate(example.words)])
    return example
