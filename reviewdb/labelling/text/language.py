"""Whether a review is in English. It is, unless its words show otherwise."""

from functools import cache
from pathlib import Path

import polars as pl

from reviewdb.labelling.text.markup import plain_text
from reviewdb.labelling.text.words import fold

_OPENING = 300
_SAMPLE = 4000
_PLAINLY_ENGLISH = r"(?: (?:the|and|this|that|with|it|very|but|not|you|have|are|they|my)[ ,.].*?){4}"
_OTHER_SCRIPT = r"[\p{L}--[\p{Latin}\p{Common}]]"
_UNSPACED_SCRIPT = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
# Leaves out the letters of "café", "naïve" and "jalapeño", and the "Ã" and "â" that a wrong encoding leaves in English.
_FOREIGN_LETTER = r"[\p{Latin}--[a-zéèïñçâãªº]]"
_ENGLISH_SPELLING = r"th|wh|ght|ck$|(?:ing|ed|ly|tion|ness|ful|less|ous|ance|ence|ity|ive|able|ay|ow)s?$"
_ADDRESS = r"(?:https?://|www\.)\S+|\S+\.(?:com|org|net)\b\S*"


def is_english(frame: pl.DataFrame) -> pl.Series:
    """One Boolean for each row of a frame with `title` and `text`."""
    title, text = (pl.col(name).cast(pl.String).fill_null("") for name in ("title", "text"))
    # Most reviews settle it in their opening words, and only the rest are weighed.
    verdicts = frame.select(is_english=text.str.head(_OPENING).str.contains(_PLAINLY_ENGLISH)).to_series()
    rows = (~verdicts).arg_true()
    if rows.is_empty():
        return verdicts
    doubtful = frame.select(pl.concat_str(title.gather(rows), text.gather(rows), separator=" ").str.head(_SAMPLE))
    return verdicts.scatter(rows, ~_is_foreign(plain_text(doubtful.to_series())))


@cache
def _word_list(name: str) -> list[str]:
    lines = (Path(__file__).with_name("languages") / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def _is_foreign(texts: pl.Series) -> pl.Series:
    text = fold(pl.col("text")).str.normalize("NFKC").str.to_lowercase().str.replace_all(_ADDRESS, " ")
    word = pl.col("word")
    counts = (
        texts.to_frame("text")
        .select(word=text.str.extract_all(rf"{_UNSPACED_SCRIPT}{{1,2}}|[\w'--{_UNSPACED_SCRIPT}]+"))
        .with_row_index("row")
        .explode("word")
        .filter(word.str.contains(r"^[\p{L}\p{M}']+$"))
        .with_columns(
            english=word.is_in(_word_list("english")),
            maybe_english=word.is_in(_word_list("maybe_english")),
            looks_english=word.str.contains(_ENGLISH_SPELLING),
            # One letter of another script is a symbol or half a smiley: "Ω", "ツ".
            foreign=word.is_in(_word_list("foreign"))
            | word.str.contains(rf"{_OTHER_SCRIPT}[\p{{L}}\p{{M}}]|\p{{Han}}"),
            maybe_foreign=word.is_in(_word_list("maybe_foreign")) | word.str.contains(_FOREIGN_LETTER),
        )
        .group_by("row")
        .agg(
            pl.col("english", "maybe_english", "looks_english", "foreign", "maybe_foreign").sum(),
            words=pl.len(),
            short=(word.str.len_chars() < 4).sum(),
        )
    )
    english = pl.col("english") + pl.col("maybe_english") / 3
    foreign = pl.col("foreign") + pl.col("maybe_foreign") / 2
    words = pl.col("words")
    known = (foreign > english) & (foreign >= words / 8) & ((pl.col("foreign") > 0) | ((foreign >= 2) & (english < 1)))
    # Prose with next to no English in it is in a language that has no list here. A list of nouns lacks short words.
    prose = (words >= 15) & (pl.col("short") >= words / 10)
    unknown = prose & (pl.col("english") < words / 50) & (english + pl.col("looks_english") < words / 10)
    return pl.int_range(len(texts), dtype=pl.UInt32, eager=True).is_in(counts.filter(known | unknown)["row"].implode())
