"""Searches a sample of a category for new themes, and for new wordings of the known ones."""

import polars as pl

from reviewdb.analysis.themes.claims import with_claims
from reviewdb.analysis.themes.clauses import pattern_key
from reviewdb.analysis.themes.grouping import grouped
from reviewdb.analysis.themes.patterns import Patterns
from reviewdb.analysis.themes.profiles import Profiles
from reviewdb.analysis.themes.usage import Usage
from reviewdb.analysis.themes.wordings import with_wordings


def search(usage: Usage, known: pl.DataFrame) -> pl.DataFrame:
    """The patterns that belong to a theme, with its `theme_id` if it is known, and its `leader`."""
    patterns, terms, found = Patterns(usage), usage.clauses.words.terms, []
    known = known.with_columns(key=pattern_key(terms.numbered(known["one"]), terms.numbered(known["other"])))
    is_whole = usage.clauses.words.sentences["is_recent"].all()
    # New praise can wait for a search of the whole.
    for side in (-1, 1) if is_whole else (-1,):
        candidates = patterns.candidates(side, known.filter(polarity=side).select("key", "theme_id", "has_label"))
        recurs, is_known = candidates["recurs"], candidates["is_known"]
        if not (recurs | is_known if is_whole else recurs & ~is_known).any():
            continue
        if len((candidates := with_wordings(candidates, usage)).table):
            profiles = Profiles(candidates, usage)
            table = grouped(with_claims(candidates, usage, profiles), usage, profiles)
            if not is_whole:
                # Each new pattern costs a look at all older reviews, so other new wordings wait too.
                table = table.filter((pl.col("recurs") & ~pl.col("is_known")).any().over("leader") | pl.col("is_known"))
            stems = terms.stems(table["one"]), terms.stems(table["other"])
            found.append(table.with_columns(*stems, polarity=side))
    return pl.concat(found) if found else pl.DataFrame()
