"""The lexicon: which words get an entry, their static vectors, and how likely each entry is in each language.

The vectors are distilled as in model2vec: the encoder reads each entry alone, PCA shortens the result, and smooth
inverse frequency (Arora, Liang and Ma 2017) sets its norm.
"""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch
import wordfreq

from reviewdb.labelling.tagger.layout import LANGUAGES
from reviewdb.labelling.tagger.lexicon import CONTINUATION, LONGEST_ENTRY, RESERVED, Lexicon
from reviewdb.labelling.text.words import with_words

WIDTH = 128
ENGLISH_WORDS, OTHER_WORDS, FOREIGN_WORDS, PIECES = 20_000, 11_000, 200, 9000
LISTED_WORDS = 60_000
SMOOTHING = 1e-3
# Languages that the model must recognise but does not read. Relatives share a column.
FOREIGN = ["sv da nb is", "pl cs sk sl sh", "tr hu", "fi lt lv", "id ms fil vi", "ro", "ru ar el he hi ko ta bn"]
WORD_START = "▁"


def frequencies(reviews: pl.DataFrame) -> list[pl.DataFrame]:
    """For each language of LANGUAGES and then each foreign group, a frame of `word` and `share`, commonest first."""

    def shares(counts: pl.DataFrame) -> pl.DataFrame:
        totals = counts.group_by("word").agg(pl.col("share").sum()).sort("share", "word", descending=True)
        return totals.with_columns(pl.col("share") / pl.col("share").sum())

    def listed(counts: dict[str, float]) -> pl.DataFrame:
        frame = with_words(
            pl.DataFrame({"text": list(counts)[:LISTED_WORDS], "share": list(counts.values())[:LISTED_WORDS]})
        )
        return frame.select(word="words", share="share").explode("word").drop_nulls()

    def general(language: str) -> pl.DataFrame:
        return listed(wordfreq.get_frequency_dict(language, "small"))

    tables = []
    for language in LANGUAGES:
        words = with_words(reviews.filter(language=language))["words"].explode().drop_nulls().rename("word")
        # Reviews count as much as general text where there are a million words of them.
        counts = words.value_counts().filter(pl.col("count") > 1)
        in_reviews = counts.select("word", share=pl.col("count") / max(len(words), 1e6))
        tables.append(shares(pl.concat([general(language), in_reviews])))
    tables += [shares(pl.concat(map(general, group.split()))) for group in FOREIGN]
    lines = Path(__file__).with_name("romanised_hindi.txt").read_text("utf-8").splitlines()
    hindi = listed({word: 0.13 / (rank + 5) for rank, word in enumerate(" ".join(lines[1:]).split())})
    # A third of such a review's words are English.
    return [*tables, shares(pl.concat([hindi, tables[0].head(5000).with_columns(pl.col("share") / 4)]))]


def make_lexicon(tables: list[pl.DataFrame], encoder: Any, tokenizer: Any) -> Lexicon:
    word = pl.col("word")
    # Model numbers such as "d90" stay in pieces, so that the network can't learn to favour one.
    is_plain = (word.str.len_chars() <= LONGEST_ENTRY) & word.str.contains(r"^(?:[^\d]+|\d{1,2}|[1-9]00)$")
    is_plain &= ~word.str.contains(r"[\p{L}&&\P{Latin}]|^##")
    sizes = [ENGLISH_WORDS] + [OTHER_WORDS] * (len(LANGUAGES) - 1) + [FOREIGN_WORDS] * (len(tables) - len(LANGUAGES))
    chosen = pl.concat(table.filter(is_plain).head(size) for table, size in zip(tables, sizes, strict=True))
    shares = dict(chosen.group_by("word").agg(pl.col("share").max()).sort("share", "word", descending=True).rows())

    # The pieces are those into which the encoder most often divides the words that are left.
    rest = pl.concat(tables[: len(LANGUAGES)]).filter(~word.is_in(list(shares)))["word"].unique().sort().to_list()
    counts = Counter(piece for ids in tokenizer(rest, add_special_tokens=False)["input_ids"] for piece in ids)
    pieces: dict[str, list[int]] = {}
    for piece, _ in counts.most_common():
        text = tokenizer.convert_ids_to_tokens(piece)
        entry = text[1:] if text.startswith(WORD_START) else CONTINUATION + text
        is_latin = not pl.Series([entry]).str.contains(r"[\p{L}&&\P{Latin}]").item()
        if entry and entry not in shares and is_latin and piece != tokenizer.unk_token_id and len(pieces) < PIECES:
            pieces[entry] = [tokenizer.cls_token_id, piece, tokenizer.sep_token_id]

    encoded = _encode(encoder, tokenizer(as_written(list(shares), tables))["input_ids"] + list(pieces.values()))
    vectors = torch.nn.functional.normalize(principal_components(encoded, WIDTH, whitening=0.5)).numpy()
    weights = [SMOOTHING / (SMOOTHING + share) for share in shares.values()]
    weights += [min(len(entry.removeprefix(CONTINUATION)) / 6, 1) for entry in pieces]
    steps = np.abs(vectors).max(1) / 127
    reserved = (len(RESERVED), 0)
    return Lexicon(
        [*RESERVED, *shares, *pieces],
        np.pad((vectors / steps[:, None]).round().astype(np.int8), (reserved, (0, 0))),
        np.pad(steps * weights, reserved).astype(np.float32),
    )


def as_written(entries: list[str], tables: list[pl.DataFrame]) -> list[str]:
    """The encoder knows "Käse" but not "käse", so words that are commonest in German get a capital."""
    shares = pl.concat(
        table.with_columns(language=pl.lit(code)) for table, code in zip(tables, LANGUAGES, strict=False)
    )
    german = set(shares.filter(pl.col("share") == pl.col("share").max().over("word"), language="de")["word"])
    return [entry.capitalize() if entry in german else entry.removeprefix(CONTINUATION) or entry for entry in entries]


def principal_components(vectors: torch.Tensor, width: int, whitening: float) -> torch.Tensor:
    """With a whitening of 0 each component keeps its variance, and with 1 all have the same."""
    centred = vectors - vectors.mean(0)
    variances, axes = torch.linalg.eigh(centred.T @ centred / len(centred))
    return (centred @ axes[:, -width:] / variances[-width:].clamp(min=1e-9) ** (whitening / 2)).flip(1)


@torch.inference_mode()
def _encode(encoder: Any, texts: list[list[int]]) -> torch.Tensor:
    vectors = torch.empty(len(texts), encoder.config.hidden_size)
    lengths = torch.tensor([len(ids) for ids in texts])
    for length in lengths.unique():
        for batch in (lengths == length).nonzero()[:, 0].split(256):
            with torch.autocast("cpu", torch.bfloat16):
                vectors[batch] = encoder(torch.tensor([texts[i] for i in batch])).last_hidden_state.float().mean(1)
    return torch.nn.functional.normalize(vectors)


def input_vectors(entries: list[str], encoder: Any, tokenizer: Any) -> torch.Tensor:
    """The mean of each entry's rows in the encoder's embedding table, which know more of grammar than its output."""
    pieces = [ids or [0] for ids in tokenizer(entries, add_special_tokens=False)["input_ids"]]
    offsets = torch.tensor([0, *map(len, pieces[:-1])]).cumsum(0)
    table = encoder.get_input_embeddings().weight.detach()
    return torch.nn.functional.embedding_bag(torch.tensor([piece for ids in pieces for piece in ids]), table, offsets)


def language_costs(lexicon: Lexicon, tables: list[pl.DataFrame]) -> np.ndarray:
    """Naive Bayes: by entry and language, minus the log of its frequency over that in its likeliest language."""
    columns = []
    for table in tables:
        rows = lexicon.rows(table["word"])
        counts = np.bincount(rows.ravel(), table["share"].to_numpy().repeat(rows.shape[1]), len(lexicon.entries))
        columns.append(np.log(counts / counts[1:].sum() + 2e-7))
    logs = np.column_stack(columns)
    return (logs.max(1, keepdims=True) - logs).round().astype(np.uint8)
