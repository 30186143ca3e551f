"""Words to the rows of the network's embedding table."""

from collections.abc import Sequence

import polars as pl

# A word outside the vocabulary is known by the first of these that it matches. Model names always are, so that the
# network can't learn to favour one.
SHAPES = [
    r"^(?:19|20)[0-9]{2}$",
    r"^[0-9]{1,3}$",
    r"^[0-9]+$",
    r"^[0-9.,]+$",
    r"^[0-9]+\p{L}{3,}$",
    r"^[0-9]",
    r"^\p{L}{5,}[0-9]",
    r"[0-9]",
    r"^[!?]*\?[!?]*$",
    r"^!",
    r"^\.",
    r"^[\p{P}\p{S}]",
    r"^.{1,3}$",
    r"[^a-z']",
    *(f"{suffix}$" for suffix in ("ing", "ed", "ly", "er", "est", "ble", "less", "ful", "ous", "ive", "ion", "s", "y")),
    "",
]


def spelling(word: pl.Expr) -> pl.Expr:
    """One spelling for "isn't" and "isnt", and for "sooo" and "soooo"."""
    squeezed = word.str.replace_all("ooo+", "ooo").str.replace_all("aaa+", "a").str.replace_all("eee+", "ee")
    return squeezed.str.replace(r"n't$", "nt")


class Vocabulary:
    """The shapes take the first rows, and the known words follow."""

    def __init__(self, known: Sequence[str]) -> None:
        self.known = list(known)
        self._enum = pl.Enum(self.known)

    def __len__(self) -> int:
        return len(SHAPES) + len(self.known)

    def rows(self, words: pl.Series) -> pl.Series:
        rows = self._known_rows(pl.lit(words))
        found = pl.select(rows).to_series()
        # Patterns are slow, so they see only the few words that were not found as they stand.
        missing = found.is_null().arg_true()
        word = pl.col("word")
        rest = pl.DataFrame({"word": words.gather(missing)})
        return found.scatter(missing, rest.select(self._known_rows(spelling(word)).fill_null(shape(word))).to_series())

    def _known_rows(self, word: pl.Expr) -> pl.Expr:
        return word.cast(self._enum, strict=False).to_physical().cast(pl.Int32) + len(SHAPES)


def shape(word: pl.Expr) -> pl.Expr:
    return pl.coalesce(pl.when(word.str.contains(p)).then(pl.lit(row, pl.Int32)) for row, p in enumerate(SHAPES))
