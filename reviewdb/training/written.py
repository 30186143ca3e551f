"""Made-up training sentences, and model-labelled real ones. docs/model.md describes their markup."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.labelling.tagger import layout
from reviewdb.training.examples import Example, Passage, clauses, covered, tokenised
from reviewdb.training.gold import LONGEST_SENTENCE, without_dev
from reviewdb.training.library import Library, Match

FOLDER, LABELS = Path(__file__).with_name("sentences"), Path(__file__).with_name("labels")
SIGNS = {"+": 1, "0": 0, "-": -1}
SIDES, LEADS, HEADINGS = {"winner": 1, "loser": -1}, {"compared": 1, "reversed": -1}, {"pros": 1, "cons": -1}
FLAGS = {"compare": layout.COMPARATIVE, "wish": layout.WISH, "disclosure": layout.DISCLOSURE}
# The weights of a flag's absence and presence. `@compare` is given only where products are compared, whereas the
# model's label is for any comparison ("sharper than I hoped").
FLAG_WEIGHTS = {"compare": (0.05, 0.4), "wish": (0.4, 1), "disclosure": (0.4, 1)}
# How firmly an unmarked word is taught to have no label.
UNMARKED_WEIGHTS = (
    (layout.TERM, 0.12),
    (layout.NAME, 0.1),
    (layout.SIDE, 0.05),
    (layout.LEAD, 0.05),
    (layout.OTHER, 0.03),
)
# A word in another clause counts as this much further away.
OTHER_CLAUSE = 100
_CHOICE = re.compile(r"<([^<>]*\|[^<>]*)>")
_DEFINITION = re.compile(r"(\$[A-Z]+) = (.*)")
_FLAG = re.compile(r" @([-+0]|[a-z]+)(?= @|$)")
_MARK = re.compile(r"(\[(?=[^\[\]]*\]\()|\]\([^()]*\)|[{}]|\$NAME|\$BRAND)")


class Mark(NamedTuple):
    start: int
    end: int
    tags: list[str]


# The positions of a mark's words, and its tags.
Marked = tuple[list[int], list[str]]


class Names:
    """Fills `$NAME` and `$BRAND`, from the names that are marked in real sentences and with made-up ones."""

    def __init__(self, real: list[Passage]) -> None:
        names = [words for p in real for words, _ in p[-1].runs(layout.NAME, 3) if all(map(str.isalnum, words))]
        uses = Counter(word.lower() for passage in real for word in passage[-1].words)
        firsts = Counter(first for first, *_ in names if first.isalpha())
        # Not "the" or "new", which start names too.
        self._brands = [word for word, count in firsts.items() if count > 1 + 0.7 * uses[word]] or ["vexa"]
        self._models = [" ".join(rest) for _, *rest in sorted(set(names)) if not all(map(str.isalpha, rest))] or ["v2"]

    def random(self, is_brand: bool, rng: random.Random) -> str:
        """As a reviewer might type it."""
        syllables = "".join(rng.choice("bdfgklmnprstvxz") + rng.choice("aeiouy") for _ in range(3))
        brand = syllables[: rng.randint(3, 6)] if rng.random() < 0.5 else rng.choice(self._brands)
        code = f"{rng.choice(ascii_uppercase)}{rng.randint(1, 10 ** rng.randint(1, 3))}"
        model = code if rng.random() < 0.35 else rng.choice(self._models)
        has_brand = rng.random() < 0.55 or model[0].isdigit()
        name = brand if is_brand else f"{brand} {model}" if has_brand else model
        return rng.choices([name.title(), name, name.upper()], [0.65, 0.28, 0.07])[0]


def lines() -> Iterator[tuple[str, str]]:
    """Each line, with its file's macros expanded, and its language."""
    for file in sorted(FOLDER.glob("*.txt")):
        macros: dict[str, str] = {}
        for line in file.read_text("utf-8").splitlines():
            if definition := _DEFINITION.fullmatch(line):
                macros[definition[1]] = _expanded(definition[2], macros)
            elif line.strip() and not line.startswith("#"):
                yield _expanded(line, macros), file.suffixes[0][1:]


def _expanded(line: str, macros: dict[str, str]) -> str:
    return re.sub(r"\$[A-Z]+", lambda found: macros.get(found[0], found[0]), line)


def passages(times: int, library: Library, names: Names, rng: random.Random) -> list[Passage]:
    """About `times` renderings of a line with two choices: fewer of one with none, and more of one with many."""
    rendered, features = [], library.features
    for line, language in lines():
        variety = min(line.count("<") + line.count("$NAME"), 3) + 1 + 12 * ("$FEATURE" in line)
        rendered += [render(line, library.nouns[language], names, rng) for _ in range(round(times * variety / 3))]
    words = iter(tokenised(text for passage in rendered for text, _, _ in passage))
    found = ([labelled(*next(words), marks, flags, features) for _, marks, flags in passage] for passage in rendered)
    return [passage for passage in found if all(example.words for example in passage)]


def real_labels() -> pl.DataFrame:
    return pl.concat(
        pl.read_csv(file, schema_overrides={"flags": pl.String}).with_columns(source=pl.lit(f"real_{file.stem}"))
        for file in sorted(LABELS.glob("*.csv"))
    )


def real_passages(data: Path, library: Library) -> list[Passage]:
    """Each sentence, after the one before it. The labels hold no text, only offsets into the public data."""
    found = []
    for (file, source), rows in real_labels().group_by("file", "source", maintain_order=True):
        if not (data / file).exists():
            continue
        table = pl.read_parquet(data / file)
        if (rows["row"] >= len(table)).any():
            raise ReviewdbError(f"{data / file} is not the file that docs/model.md describes: rename it.")
        values = pl.Series([table[column][row] for row, column in rows.select("row", "column").rows()])
        start, previous = pl.col("start"), pl.col("previous").fill_null(pl.col("start"))
        rows = rows.with_columns(
            text=pl.lit(values).str.slice(start, pl.col("end") - start),
            before=pl.lit(values).str.slice(previous, start - previous),
            language=table["language"].gather(rows["row"]) if "language" in table else pl.lit("en"),
        )
        rows = without_dev(rows, data).fill_null("")
        for (words, starts), (before, _), row in zip(
            tokenised(rows["text"]), tokenised(rows["before"]), rows.iter_rows(named=True), strict=True
        ):
            fields = (mark.split(":") for mark in row["marks"].split("|") if mark)
            marks = [Mark(int(first), int(end), tags.split()) for first, end, tags in fields]
            example = replace(labelled(words, starts, marks, row["flags"].split(), library.features), source=source)
            _silence(example, library.matches(words, row["language"]))
            context = [Example.unlabelled(before, "context")] * (0 < len(before) <= LONGEST_SENTENCE)
            found += [[*context, example]] * (0 < len(words) <= LONGEST_SENTENCE)
    return found


def _silence(example: Example, matches: Iterable[Match]) -> None:
    """Votes are read off the library's words, so one that no mark covers, as in "my food order", must cast none."""
    records = example.records
    is_marked = records["labels"][:, [layout.TERM.stop - 1, layout.PHRASE.stop - 1]].sum(1) > 0
    discussed = set(records["features"][is_marked][records["chances"][is_marked] > 0])
    # In "Great camera", the word may stand for the product, and then shares the sentence's polarity.
    is_judged = example.sentence_labels[layout.VERDICT][::2].any() and not is_marked.any()
    for span, features in matches:
        if not is_marked[span].any() and discussed.isdisjoint(features):
            for group in (layout.TERM, layout.LEAD):
                example.label(span, group, 0, 0.3 / len(span) ** 0.5)
            if not is_judged:
                example.label(span, layout.POLARITY, 0, 0.6 / len(span) ** 0.5)


def chosen(line: str, rng: random.Random) -> str:
    while _CHOICE.search(line):
        line = _CHOICE.sub(lambda found: rng.choice(found[1].split("|")), line)
    return line


def render(
    line: str, nouns: list[tuple[str, str]], names: Names, rng: random.Random
) -> list[tuple[str, list[Mark], list[str]]]:
    """Each sentence's text, marks and flags. A phrase is a mark tagged `phrase`, and a filled-in name `filled`."""
    sentences = []
    line = re.sub(r"\[\$FEATURE]\(", lambda _: "[{}]({} ".format(*rng.choice(nouns)), chosen(line, rng))
    for sentence in line.split(" || "):
        text, marks, opened = "", [], {}
        for part in _MARK.split(_FLAG.sub("", sentence.strip())):
            if part in ("[", "{"):
                opened[part] = len(text)
            elif part == "}":
                marks.append(Mark(opened.pop("{"), len(text), ["phrase"]))
            elif part.startswith("]("):
                marks.append(Mark(opened.pop("["), len(text), part[2:-1].split()))
            elif part in ("$NAME", "$BRAND"):
                start, text = len(text), text + names.random(part == "$BRAND", rng)
                marks.append(Mark(start, len(text), ["filled"]))
            else:
                text += part
        sentences.append((text[:1].upper() + text[1:], marks, _FLAG.findall(sentence.strip())))
    return sentences


def labelled(words: list[str], starts: list[int], marks: list[Mark], flags: list[str], features: list[str]) -> Example:
    example, everywhere = Example.unlabelled(words, "written", _value(flags, HEADINGS) or 0), slice(None)
    spans = [(span, tags) for start, end, tags in marks if (span := covered(words, starts, start, end))]
    terms = [
        (span, tags) for span, tags in spans if any(tag in SIGNS or tag in LEADS or tag in features for tag in tags)
    ]
    phrases, filled = ([i for span, tags in spans if kind in tags for i in span] for kind in ("phrase", "filled"))
    signs = [_value(tags, SIGNS) for _, tags in terms if "other" not in tags]
    has_sides = any(_value(tags, SIDES) for _, tags in spans)

    verdict = _value(flags, SIGNS)
    if verdict is None and None not in signs and len(votes := set(signs) - {0}) < 2 and (signs or not has_sides):
        verdict = votes.pop() if votes else 0
    if verdict is not None:
        example.label_sentence(layout.VERDICT, verdict, 0.8)
    for flag, group in FLAGS.items():
        is_set = flag in flags or (flag == "compare" and has_sides)
        example.label_sentence(group, is_set, FLAG_WEIGHTS[flag][is_set])

    for group, weight in UNMARKED_WEIGHTS:
        example.label(everywhere, group, 0, weight)
    if phrases or not (verdict or has_sides or any(_value(tags, SIGNS) for _, tags in terms)):
        example.label(everywhere, layout.PHRASE, 0, 0.07)
    example.label_spans([phrases], layout.PHRASE, 0.25)
    example.label_spans((span for span, _ in terms), layout.TERM, 0.3)
    if not terms:
        example.label_features(everywhere, [layout.OVERALL], 0.06 * (has_sides or bool(verdict)))
        example.label_features(phrases, [layout.OVERALL], 0.4)
        if verdict is not None:
            example.label(everywhere, layout.POLARITY, verdict, 2.5 / max(len(words), 5))
    else:
        # A polarity that is given for the whole sentence may come from any of its unmarked clauses.
        example.label(everywhere, layout.POLARITY, 0, 0.01 if _value(flags, SIGNS) else 0.08)
        _spread(example, terms, phrases, features)
    for span, tags in spans:
        weight = 1 / len(span) ** 0.5
        if (span, tags) in terms:
            _label_as(example, span, tags, features, weight)
            example.label(span, layout.SIDE, 0, 0.2 * weight)
        if not {"name", "other", *SIDES}.isdisjoint(tags):
            example.label(span, layout.SIDE, _value(tags, SIDES) or 0, weight)
            example.label(span, layout.OTHER, "other" in tags, 0.6 * weight)
    names = filled + [i for span, tags in spans if "name" in tags and set(span).isdisjoint(filled) for i in span]
    example.label_spans([names], layout.NAME, 0.3)
    # A name stands for its product as a whole.
    example.label_features([i for i in names if example.records["feature_weight"][i] < 0.1], [layout.OVERALL], 0.1)
    return example


def _spread(example: Example, terms: list[Marked], phrases: list[int], features: list[str]) -> None:
    """A word shares the labels of the nearest term in its clause, and a phrase those of the nearest anywhere."""
    clause, positions = clauses(example.words), np.arange(len(example.words))
    gaps = abs(positions - positions[:, None]) + OTHER_CLAUSE * (clause != clause[:, None])
    distances = np.stack([gaps[span].min(0) for span, _ in terms])
    weights = 0.06 * (distances.min(0) < OTHER_CLAUSE)
    weights[phrases] = 0.4
    for number, (_, tags) in enumerate(terms):
        for weight in set(weights) - {0}:
            near = np.flatnonzero((distances.argmin(0) == number) & (weights == weight))
            _label_as(example, near.tolist(), tags, features, weight)


def _label_as(example: Example, positions: list[int], tags: list[str], features: list[str], weight: float) -> None:
    sign, lead = _value(tags, SIGNS), _value(tags, LEADS)
    example.label(positions, layout.POLARITY, sign or 0, weight * (sign is not None))
    example.label(positions, layout.OTHER, "other" in tags, weight * (0.8 if "other" in tags else 0.4))
    example.label(positions, layout.LEAD, lead or 0, weight * 0.7)
    example.label_features(positions, [features.index(tag) for tag in tags if tag in features], weight)


def _value(tags: list[str], values: dict[str, int]) -> int | None:
    return next((values[tag] for tag in tags if tag in values), None)
