"""Groups terms that name one feature: by stem, by the phrases that they form, and by the company that they keep."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from reviewdb.discovery.terms import Term
from reviewdb.storage.database import Database

# The cosine of their surroundings above which two words are synonyms.
ALIKE = 0.3


@dataclass
class Group:
    # Best first.
    terms: list[Term]

    @property
    def opinions(self) -> float:
        return sum(term.opinions for term in self.terms)


def group_terms(database: Database, terms: list[Term]) -> list[Group]:
    """The groups, with those that draw most opinions first."""
    from nltk.stem.snowball import EnglishStemmer

    stemmer = EnglishStemmer()
    stems = {word: stemmer.stem(word) for term in terms for word in term.words}
    by_stems: dict[tuple[str, ...], list[Term]] = defaultdict(list)
    for term in terms:
        by_stems[tuple(stems[word] for word in term.words)].append(term)
    uses = {key: sum(term.uses for term in listed) for key, listed in by_stems.items()}
    opinions = {key: sum(term.opinions for term in listed) for key, listed in by_stems.items()}

    # Each stem or phrase can follow one that draws more opinions, so there are no cycles.
    leaders: dict[tuple[str, ...], tuple[str, ...]] = {}

    def top(key: tuple[str, ...]) -> tuple[str, ...]:
        return top(leaders[key]) if key in leaders else key

    def join(one: tuple[str, ...], other: tuple[str, ...]) -> None:
        leader, follower = sorted([top(one), top(other)], key=lambda key: (-opinions[key], key))
        if leader != follower:
            leaders[follower] = leader

    for phrase in (key for key in by_stems if len(key) == 2):
        # The last word says what a phrase is: "room service" is service. "Battery life" falls to its first.
        parts = [(stem,) for stem in reversed(phrase) if (stem,) in by_stems]
        if parts:
            join(phrase, parts[0])
        # Where a word mostly comes in one phrase, as "lcd" does in "lcd screen", it means that phrase alone too.
        if len(parts) == 2 and uses[phrase] >= 0.25 * min(uses[part] for part in parts):
            join(*parts)

    singles = pl.DataFrame(
        [(word, stem) for word, stem in stems.items() if (stem,) in by_stems],
        schema={"word": pl.String, "stem": pl.String},
        orient="row",
    )
    alike = database.frame("stages/discovery/likeness", stems=singles).filter(pl.col("likeness") >= ALIKE)
    for stem, other_stem, _, listed_together in alike.iter_rows():
        one, other = (stem,), (other_stem,)
        stronger, weaker = sorted([one, other], key=lambda key: (-opinions[key], key))
        # Only to the head of a group, or chains of near-synonyms would join everything.
        if not {stronger, weaker} & leaders.keys() and listed_together <= 0.01 * min(uses[one], uses[other]):
            join(stronger, weaker)

    groups: dict[tuple[str, ...], Group] = defaultdict(lambda: Group([]))
    for key in sorted(by_stems, key=lambda key: (key in leaders, -opinions[key], key)):
        groups[top(key)].terms += by_stems[key]
    return sorted(groups.values(), key=lambda group: (-group.opinions, group.terms[0].words))
