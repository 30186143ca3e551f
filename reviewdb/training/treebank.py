"""Universal Dependencies trees, moved onto this project's words."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from reviewdb.training.examples import Example, Passage, tokenised


class Tree(NamedTuple):
    sentence_id: str
    words: list[str]
    heads: list[int]  # The position of each word's head; the root's is its own.
    tags: list[str]


def trees(data: Path, split: str) -> Iterator[Tree]:
    with gzip.open(data / "treebank" / f"en_ewt-ud-{split}.conllu.gz", "rt", encoding="utf-8") as file:
        blocks = [block.splitlines() for block in file.read().strip().split("\n\n")]
    tables = [[line.split("\t") for line in block if line.partition("\t")[0].isdigit()] for block in blocks]
    split_forms = (words for words, _ in tokenised(row[1] for table in tables for row in table))
    for block, table in zip(blocks, tables, strict=True):
        sentence_id = next(line for line in block if line.startswith("# sent_id")).split()[-1]
        words: list[str] = []
        owners: list[int] = []
        firsts = []
        for token, row in enumerate(table):
            parts = next(split_forms)
            if parts in (["n't"], ["nt"]) and words and row[3] == "PART":
                words[-1] += parts.pop()
            firsts.append(len(words) - (not parts))
            words += parts
            owners += [token] * len(parts)
        # Where a token is several words, as in "e-mail", its later words hang from its first.
        head_tokens = [int(row[6]) - 1 if row[6] != "0" else token for token, row in enumerate(table)]
        heads = [firsts[head_tokens[token] if firsts[token] == i else token] for i, token in enumerate(owners)]
        if words and min(heads) >= 0:
            yield Tree(sentence_id, words, heads, [table[token][3] for token in owners])


def passages(data: Path) -> list[Passage]:
    found = []
    for tree in trees(data, "train"):
        example = Example.unlabelled(tree.words, "treebank")
        example.records["head"] = tree.heads
        # Reviews are what the tagger reads, so they count twice.
        found += [[example]] * (len(tree.words) <= 60) * (1 + tree.sentence_id.startswith("reviews"))
    return found
