"""Groups terms that name one feature: by stem, by the phrases that they form, and by the company that they keep."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from reviewdb.extraction.discovery.terms import Term
from reviewdb.extraction.domains.spellings import plurals
from reviewdb.storage.database import Database

# Two words are synonyms if both have so many uses and their surroundings have so high a cosine. A wrong merge is worse
# than two features for the user to join, so the rarer the words, the more it takes.
SYNONYMY = {20: 0.19, 500: 0.15}

Stems = tuple[str, ...]


@dataclass
class Group:
    # The one that the others follow comes first.
    terms: list[Term]

    @property
    def opinions(self) -> float:
        return sum(term.opinions for term in self.terms)

    @property
    def uses(self) -> int:
        return sum(term.uses for term in self.terms)


def group_terms(database: Database, terms: list[Term]) -> list[Group]:
    """The groups, with those that draw most opinions first."""
    from nltk.stem.snowball import EnglishStemmer

    stemmer = EnglishStemmer()
    # The stemmer alone would part "lens" from "lenses".
    singular = {form: word for term in terms for word in term.words for form in plurals(word)}
    families: dict[Stems, Group] = defaultdict(lambda: Group([]))
    for term in terms:
        families[tuple(stemmer.stem(singular.get(word, word)) for word in term.words)].terms.append(term)
    families = dict(families)

    leaders: dict[Stems, Stems] = {}

    def head(key: Stems) -> Stems:
        return head(leaders[key]) if key in leaders else key

    for follower, leader in [*_phrase_ties(families), *_synonym_ties(database, families)]:
        if follower not in leaders and head(leader) != follower:
            leaders[follower] = leader

    groups: dict[Stems, Group] = defaultdict(lambda: Group([]))
    for key in sorted(families, key=lambda key: (key in leaders, -families[key].opinions, key)):
        groups[head(key)].terms += families[key].terms
    return sorted(groups.values(), key=lambda group: (-group.opinions, group.terms[0].words))


def _phrase_ties(families: dict[Stems, Group]) -> Iterator[tuple[Stems, Stems]]:
    for phrase, family in families.items():
        # The last word says what a phrase is: "room service" is service. "Battery life" falls to its first.
        parts = [(stem,) for stem in reversed(phrase) if len(phrase) == 2 and (stem,) in families]
        if parts:
            yield phrase, parts[0]
        # A word that mostly comes in one phrase, as "lcd" does in "lcd screen", means that phrase by itself too.
        if len(parts) == 2 and family.uses >= 0.4 * families[parts[1]].uses:
            yield parts[1], parts[0]


def _synonym_ties(database: Database, families: dict[Stems, Group]) -> Iterator[tuple[Stems, Stems]]:
    stems = pl.DataFrame(
        [(str(term), key[0]) for key, family in families.items() if len(key) == 1 for term in family.terms],
        schema={"word": pl.String, "stem": pl.String},
        orient="row",
    )
    pairs = database.frame("stages/discovery/likeness", stems=stems, least_uses=min(SYNONYMY))
    best: dict[Stems, float] = {}
    for stem, other_stem, likeness, listed_together in pairs.filter(
        pl.col("likeness") >= min(SYNONYMY.values())
    ).rows():
        weaker, stronger = sorted([(stem,), (other_stem,)], key=lambda key: (families[key].opinions, key))
        uses = min(families[weaker].uses, families[stronger].uses)
        best.setdefault(stronger, likeness)
        if (
            any(uses >= least_uses and likeness >= cosine for least_uses, cosine in SYNONYMY.items())
            and likeness >= 0.8 * best.setdefault(weaker, likeness)
            and listed_together <= 0.005 * uses
        ):
            yield weaker, stronger
