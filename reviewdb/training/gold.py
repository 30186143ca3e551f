"""The public labelled sentences, as examples. Sentences that also occur in a dev split are left out."""

import re
import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from reviewdb.labelling.tagger.layout import COMPARATIVE, LEAD, OTHER, PHRASE, POLARITY, SIDE, TERM, VERDICT
from reviewdb.labelling.tagger.lexicon import Lexicon
from reviewdb.labelling.text.words import end_to_end, with_words
from reviewdb.training.examples import Example, Passage, clauses, covered, fingerprint, tokenised

# How far a sentence with no label can be trusted to hold no opinion. SemEval 2014 marks named targets only.
SILENCE = {"oats": 1.0, "semeval16": 1.0, "opener": 0.7, "mabsa_translated": 0.5, "huliu": 0.3, "semeval14": 0}
# These mark every mention of a feature, neutral ones too.
EXHAUSTIVE = ("semeval14", "mams")
SAME_MEANING = 0.8
PASSAGE_SENTENCES, LONGEST_SENTENCE = 3, 80


class Opinion(NamedTuple):
    span: list[int]
    polarity: int
    features: list[int]


def _table(data: Path, name: str) -> pl.DataFrame:
    return pl.read_parquet(data / "labelled" / f"{name}.parquet")


def _opinion_rows(data: Path) -> pl.DataFrame:
    english = _table(data, "opinions").with_columns(language=pl.lit("en"))
    return pl.concat([english, _table(data, "more_opinions")], how="diagonal_relaxed")


@cache
def _dev_texts(data: Path) -> pl.Series:
    tables = (_opinion_rows(data), _table(data, "comparisons"))
    return pl.concat(table.filter(pl.col("split") != "train")["text"] for table in tables).unique()


def _fingerprints(text: str) -> set[str]:
    """A text's own fingerprint and its longer sentences', since some sources label whole reviews."""
    sentences = (fingerprint(sentence) for sentence in re.split(r"[.!?]\s", text))
    return {fingerprint(text), *(key for key in sentences if len(key) > 25)}


def without_dev(rows: pl.DataFrame, data: Path) -> pl.DataFrame:
    dev = {key for text in _dev_texts(data) for key in _fingerprints(text)}
    return rows.filter(pl.Series([dev.isdisjoint(_fingerprints(text)) for text in rows["text"]], dtype=pl.Boolean))


def _translations_of_dev(texts: pl.Series, data: Path, lexicon: Lexicon) -> pl.Series:
    """The texts whose static vector is close to a dev text's."""

    def embed(texts: pl.Series) -> np.ndarray:
        words, offsets = end_to_end(with_words(texts.to_frame("text"))["words"])
        distinct = words.unique().sort()
        vectors = lexicon.embed(lexicon.rows(distinct))[words.rank("dense").to_numpy() - 1]
        sums = np.stack([vectors[start:end].sum(0) for start, end in pairwise(offsets)])
        return sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-6)

    dev = embed(_dev_texts(data))
    nearest = [(block @ dev.T).max(1, initial=0) for block in np.array_split(embed(texts), 20)]
    return texts.filter(np.concatenate(nearest) > SAME_MEANING)


def opinions(data: Path, lexicon: Lexicon, features: list[str]) -> list[Passage]:
    rows = without_dev(_opinion_rows(data).filter(pl.col("source") != "steam", split="train"), data)
    if len(translated := rows.filter(source="mabsa_translated")["text"].unique()):
        rows = rows.filter(~pl.col("text").is_in(_translations_of_dev(translated, data, lexicon).implode()))
    phrases = without_dev(_table(data, "phrases").drop_nulls(), data)
    # The complaint phrases have no other labels.
    alone = phrases.join(rows, on="text", how="anti", maintain_order="left").select("source", "text", "polarity")
    files = (data / "lexicon" / f"{kind}-words.txt" for kind in ("positive", "negative"))
    opinion_words = {line for file in files for line in file.read_text("latin-1").splitlines() if line[:1].isalpha()}
    return opinion_passages(pl.concat([rows, alone], how="diagonal_relaxed"), phrases, opinion_words, features)


def _category_features(features: list[str]) -> Callable[[str | None, str | None], list[int]]:
    domains = tomllib.loads(Path(__file__).with_name("categories.toml").read_text("utf-8"))

    @cache
    def choices(domain: str | None, category: str | None) -> list[int]:
        patterns = domains.get(domain or "", {}).items() if category else ()
        keys = next((keys for pattern, keys in patterns if re.search(pattern, str(category).lower())), "")
        return [features.index(key) for key in keys.split()]

    return choices


def opinion_passages(
    rows: pl.DataFrame, phrases: pl.DataFrame | None, opinion_words: set[str], features: list[str]
) -> list[Passage]:
    """From rows of source, domain, text, start, end, category and polarity."""
    choices = _category_features(features)
    phrases_of = {} if phrases is None else phrases.select("text", "start", "end", "polarity").rows_by_key("text")
    texts = rows.select("source", "text", "start", "end", "polarity", "domain", "category").rows_by_key(
        ["source", "text"]
    )
    passages = []
    for ((source, text), labels), (words, starts) in zip(texts.items(), tokenised(t for _, t in texts), strict=True):
        marked = [
            Opinion([] if start is None else covered(words, starts, start, end), polarity, choices(domain, category))
            for start, end, polarity, domain, category in labels
            if polarity is not None
        ]
        said = [Opinion(covered(words, starts, *span), polarity, []) for *span, polarity in phrases_of.get(text, [])]
        cuts = _sentence_cuts(words) if len(words) > 25 and (said or all(o.span for o in marked)) else [0, len(words)]
        sentences = [
            _sentence(words[start:end], source, _within(marked, start, end, len(cuts) == 2), _within(said, start, end))
            for start, end in pairwise(cuts)
            if 0 < end - start <= LONGEST_SENTENCE
        ]
        for example, inferred in sentences:
            example.records["labels"][[i for i in inferred if example.words[i].lower() in opinion_words], POLARITY] *= 5
        if marked or source in SILENCE:
            examples = [example for example, _ in sentences]
            passages += [examples[i : i + PASSAGE_SENTENCES] for i in range(0, len(examples), PASSAGE_SENTENCES)]
    return passages


def _sentence_cuts(words: list[str]) -> list[int]:
    return [
        0,
        *(i + 1 for i, pair in enumerate(pairwise(words)) if pair[0][0] in ".!?" and pair[1].isalpha()),
        len(words),
    ]


def _within(opinions: list[Opinion], start: int, end: int, implicit: bool = False) -> list[Opinion]:
    moved = (opinion._replace(span=[i - start for i in opinion.span if start <= i < end]) for opinion in opinions)
    return [opinion for opinion in moved if opinion.span or implicit]


def _sentence(words: list[str], source: str, marked: list[Opinion], said: list[Opinion]) -> tuple[Example, list[int]]:
    """The example, and the positions of the words whose polarity is only inferred from their clause."""
    example, everywhere = Example.unlabelled(words, source), slice(None)
    if not marked and not said:
        example.label(everywhere, POLARITY, 0, SILENCE.get(source, 0.15) * 1.5 / len(words))
        example.label_sentence(VERDICT, 0, SILENCE.get(source, 0.15))
        example.label(everywhere, TERM, 0, 0.04)
        example.label(everywhere, PHRASE, 0, 0.05 * SILENCE.get(source, 0.15))
        return example, []
    votes = [opinion.polarity for opinion in marked + said if opinion.polarity] or [0]
    # The sentences of MAMS were picked for being mixed, and often have unmarked opinions.
    weight = 0.2 if source == "mams" else 0.7
    example.sentence_labels[VERDICT] = weight * np.bincount(np.add(votes, 1), minlength=3) / len(votes)
    example.label(everywhere, OTHER, 0, 0.01)
    if marked and all(opinion.span for opinion in marked):
        example.label(everywhere, TERM, 0, 0.12 if source in EXHAUSTIVE else 0.05)
    if said:
        example.label(everywhere, PHRASE, 0, 0.07)
    example.label_spans((opinion.span for opinion in marked), TERM, 0.25)
    # Complaint phrases are often whole clauses.
    example.label_spans((opinion.span for opinion in said), PHRASE, 0.06 if source == "issue_phrases" else 0.18)
    inferred = set(_spread(example, marked + said))
    for span, polarity, _ in said:
        example.label(span, POLARITY, polarity, 0.5 / max(len(span), 1) ** 0.5)
        inferred -= set(span)
    for span, polarity, features in marked:
        weight = 1 / max(len(span), 1) ** 0.5
        example.label(span, POLARITY, polarity, weight)
        example.label(span, OTHER, 0, 0.08 * abs(polarity))
        example.label_features(span, features, 0.5 * weight)
        inferred -= set(span)
    return example, sorted(inferred)


def _spread(example: Example, opinions: list[Opinion]) -> Iterator[int]:
    """Labellers mark nouns, but "filthy" or "died" can stand for a feature too: they share their clause's labels."""
    numbers = clauses(example.words)
    for clause in np.unique(numbers):
        positions = np.flatnonzero(numbers == clause).tolist()
        inside = [opinion for opinion in opinions if opinion.span and numbers[opinion.span[0]] == clause]
        implicit = [opinion for opinion in opinions if not opinion.span]
        if len(polarities := {opinion.polarity for opinion in inside or implicit}) == 1:
            example.label(positions, POLARITY, polarities.pop(), 0.05)
            yield from positions
        features = sorted({feature for opinion in inside + implicit for feature in opinion.features})
        example.label_features(positions, features, 0.02 if inside and not implicit else 0.5 / len(numbers))


def comparisons(data: Path) -> list[Passage]:
    rows = without_dev(_table(data, "comparisons").filter(split="train"), data)
    # In CompSent, false only means that neither of two given things is preferred.
    rows = rows.filter(pl.col("is_comparative") | (pl.col("source") != "compsent19"))
    texts = rows.rows_by_key(["source", "text"], named=True)
    passages = []
    for ((source, _), labels), (words, starts) in zip(texts.items(), tokenised(t for _, t in texts), strict=True):
        example = Example.unlabelled(words, source)
        comparative = any(label["is_comparative"] for label in labels)
        example.label_sentence(COMPARATIVE, comparative, 2 if source == "camera_coqe" else 0.15)
        if source == "camera_coqe" or not comparative:
            example.label(slice(None), SIDE, 0, 0.05)
            example.label(slice(None), LEAD, 0, 0.03)
        sides: dict[tuple[int, ...], set[int]] = {}
        for label in labels:
            lead = {"better": 1, "worse": -1}.get(label["preference"], 0)
            roles = ("subject", "object", "aspect", "predicate")
            spans = {role: covered(words, starts, label[role][0], label[role][-1]) for role in roles if label[role]}
            for role, side in (("subject", lead), ("object", -lead)):
                sides.setdefault(tuple(spans.get(role, ())), set()).add(side)
            example.label(spans.get("aspect", []), TERM, 1, 0.2)
            example.label(spans.get("aspect", []), SIDE, 0, 0.2)
            if len({other["preference"] for other in labels}) == 1:
                example.label(spans.get("aspect", []) + spans.get("predicate", []), LEAD, abs(lead), 0.3)
        for span, found in sides.items():
            share = np.eye(3)[np.add(list(found - {0} or {0}), 1)].mean(axis=0)
            example.records["labels"][list(span), SIDE] = share / max(len(span), 1) ** 0.5
        passages += [[example]] * (0 < len(words) <= LONGEST_SENTENCE)
    return passages


def pros_and_cons(data: Path) -> list[Passage]:
    """Fragments typed under Pros or Cons: with their heading and, where long enough to hold an opinion, without."""
    rows = without_dev(_table(data, "pros_cons").unique("text", maintain_order=True), data)
    passages = []
    for i, ((words, _), polarity) in enumerate(zip(tokenised(rows["text"]), rows["polarity"], strict=True)):
        if 0 < len(words) <= 40 and {"none", "nothing", "but"}.isdisjoint(map(str.lower, words)):
            example = Example.unlabelled(words, "pros_cons", polarity * (len(words) < 4 or i % 3 == 0))
            example.label(slice(None), POLARITY, polarity, 0.8 / len(words))
            example.label_sentence(VERDICT, polarity, 0.4)
            passages.append([example])
    return passages


def model_labelled(data: Path) -> list[Passage]:
    """Corpus sentences. The file holds no text: it has offsets into reviews, and `start:end:label`s."""
    labels = pl.read_csv(Path(__file__).with_name("corpus_labels.csv"), infer_schema=False)
    reviews = pl.concat(
        pl.read_parquet(file, columns=["review_id", "text"]).with_columns(corpus=pl.lit(file.parent.name))
        for file in sorted(data.glob("corpora/*/reviews.parquet"))
    )
    rows = labels.with_columns(pl.col("start", "end", "verdict").cast(int)).join(
        reviews.unique(["corpus", "review_id"], keep="first"), on=["corpus", "review_id"], maintain_order="left"
    )
    rows = without_dev(rows.with_columns(pl.col("text").str.slice("start", pl.col("end") - pl.col("start"))), data)
    passages = []
    for (words, starts), row in zip(tokenised(rows["text"]), rows.iter_rows(named=True), strict=True):
        example = Example.unlabelled(words, "corpus")
        if row["sides"]:
            example.label(slice(None), SIDE, 0, 0.02)
        if row["verdict"] is not None:
            example.label_sentence(VERDICT, row["verdict"], 1)
        for group, marks in ((SIDE, row["sides"]), (POLARITY, row["polarities"])):
            for mark in (marks or "").split():
                start, end, label = map(int, mark.split(":"))
                span = covered(words, starts, start, end)
                example.label(span, group, label, 1.2 / len(span) ** 0.5)
        passages += [[example]] * (0 < len(words) <= LONGEST_SENTENCE)
    return passages
