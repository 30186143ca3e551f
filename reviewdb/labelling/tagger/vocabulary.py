"""Words to the rows of the network's embedding table."""

from collections.abc import Sequence
from string import ascii_lowercase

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
    """One spelling for "isn't" and "isnt"."""
    return word.str.replace(r"n't$", "nt")


def _skeleton(word: pl.Expr) -> pl.Expr:
    """A word with no letter repeated: the same for "horrible", "horible" and "horribleee"."""
    runs = {letter * length: letter for length in range(8, 1, -1) for letter in ascii_lowercase}
    return word.str.replace_many(runs, leftmost=True)


class Vocabulary:
    """The shapes take the first rows, and the known words follow, commonest first."""

    def __init__(self, known: Sequence[str]) -> None:
        self.known = list(known)
        self._enum = pl.Enum(self.known)
        word = pl.col("word")
        table = pl.DataFrame({"word": self.known}).select(skeleton=_skeleton(word), row=self._known_rows(word))
        self._skeletons = table.unique("skeleton", keep="first")

    def __len__(self) -> int:
        return len(SHAPES) + len(self.known)

    def rows(self, words: pl.Series) -> pl.Series:
        found = pl.select(self._known_rows(pl.lit(words))).to_series()
        # Patterns are slow, so they see only the few words that were not found as they stand.
        missing = found.is_null().arg_true()
        unknown, word = words.gather(missing), pl.col("word")
        # Short unknown words are more often names than slips.
        rest = pl.DataFrame({"word": unknown.unique()}).with_columns(
            skeleton=pl.when(word.str.len_bytes() >= 5).then(_skeleton(word))
        )
        rest = rest.join(self._skeletons, on="skeleton", how="left")
        best = rest.select(pl.coalesce(self._known_rows(spelling(word)), "row", shape(word))).to_series()
        return found.scatter(missing, unknown.replace_strict(rest["word"], best, return_dtype=pl.Int32))

    def usual_rows(self) -> pl.Series:
        """Each row's own number or, for a rare word that looks like a slip for a common one, the common one's."""
        word, row = pl.col("word"), pl.col("row")
        usual = row.first().over(_skeleton(word))
        is_slip = (row > 12_000) & (usual < 4_000) & (word.str.len_bytes() >= 5)
        table = pl.DataFrame({"word": [""] * len(SHAPES) + self.known}).with_row_index("row")
        return table.select(pl.when(is_slip).then(usual).otherwise(row)).to_series()

    def _known_rows(self, word: pl.Expr) -> pl.Expr:
        return word.cast(self._enum, strict=False).to_physical().cast(pl.Int32) + len(SHAPES)


def shape(word: pl.Expr) -> pl.Expr:
    return pl.coalesce(pl.when(word.str.contains(p)).then(pl.lit(row, pl.Int32)) for row, p in enumerate(SHAPES))
