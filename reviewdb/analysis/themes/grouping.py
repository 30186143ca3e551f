"""Groups the patterns that say the same thing."""

import numpy as np
import polars as pl

from reviewdb.analysis.themes.faults import FAULT, are_one_fault
from reviewdb.analysis.themes.pairs import pair_features
from reviewdb.analysis.themes.patterns import SMALL_TOPIC, Candidates
from reviewdb.analysis.themes.profiles import Profiles
from reviewdb.analysis.themes.usage import SUBJECT, Usage
from reviewdb.analysis.themes.weights import chance

# The chance of making a claim from which a pattern may start a theme.
CLAIM = 0.62
# A leader's wording is its theme's label, so it may add no word that few of its uses have: "smelled" of "smoke".
SUPPORT = -0.6
# The chances of making a leader's claim from which a pattern joins it, and from which its own theme is like it.
SAME, ALIKE = 0.66, 0.3
# A pattern that has this share of its sentences in a theme starts no other.
ABSORBED = 0.45
# The least chance that a complaint of a thing belongs to a theme that only calls the thing bad.
TOPIC = 0.95
# A wording this many times rarer, as a misspelt one is, doesn't label a pattern that can label itself.
RARER = 5
NONE = -1


def grouped(patterns: Candidates, usage: Usage, profiles: Profiles) -> pl.DataFrame:
    """Each pattern in turn joins the leader whose claim it most likely makes, or else leads if it makes its own.

    Returns those that do either, in turn, with the rows of the `pattern`, its `leader` and the first leader of its
    `family` of like themes, and the chance that a use `belongs` to the theme.
    """
    table = _with_turns(patterns, usage)
    pairs = _near_pairs(patterns, usage, profiles, table)
    leaders = np.where(table["can_lead"], np.arange(len(table)), NONE)
    families, is_settled = leaders.copy(), np.zeros(len(table), bool)
    belongs, is_fault = (table[name].to_numpy(writable=True) for name in ("plain_claim", "is_fault"))
    for pattern, leader, same, is_one_fault, is_taken in pairs.iter_rows():
        if is_settled[pattern] or leaders[leader] != leader:
            continue
        if is_taken:
            is_settled[pattern], belongs[pattern], is_fault[pattern] = True, same, is_one_fault
            leaders[pattern] = leader if is_one_fault or same >= SAME else NONE
        elif families[leader] == leader or same >= (SAME + ALIKE) / 2:
            is_settled[pattern], families[pattern] = True, families[leader]
    table = table.with_columns(pattern=pl.int_range(pl.len()), leader=leaders, family=families)
    return table.with_columns(belongs=belongs, is_fault=is_fault).filter(leaders != NONE).sort("turn")


def _with_turns(patterns: Candidates, usage: Usage) -> pl.DataFrame:
    """Add each pattern's `turn`, and whether it `can_lead`."""
    # "Blurry pictures" goes before "blurry" unless it is much rarer, and one product's own fault goes earlier still.
    weights = patterns["reviews"] * patterns["plain_claim"] ** 2 * patterns["specific"] ** 2
    weights *= np.where(patterns["is_single"], 1, np.where(patterns["is_peculiar"], 15, 5))
    # A known theme is led by its commonest pattern.
    is_commonest = pl.col("reviews").rank("ordinal", descending=True).over("theme_id") == 1
    can_lead = pl.col("recurs") & (pl.col("claim") >= CLAIM) & (~pl.col("is_topic") | pl.col("is_peculiar"))
    is_general = patterns["is_single"] & usage.is_general[patterns["one"]]
    can_lead &= (pl.col("support") > np.where(is_general, SUPPORT / 3, SUPPORT)) | pl.col("is_fault")
    # "Poor battery" is a theme, but "problems with blurry" is a wording of another.
    can_lead &= ~pl.col("is_bare") | pl.lit(usage.subjects[patterns["other"]] >= SUBJECT / 2)
    table = patterns.table.with_columns(can_lead=pl.when("is_known").then(is_commonest).otherwise(can_lead))
    # Specific claims go first, so that no wider theme takes them in.
    order = np.lexsort((-weights, patterns["specific"] < 0.5, ~table["can_lead"].to_numpy(), ~patterns["is_known"]))
    return table.with_columns(turn=order.argsort())


def _near_pairs(patterns: Candidates, usage: Usage, profiles: Profiles, table: pl.DataFrame) -> pl.DataFrame:
    """Each new pattern in turn, with the earlier leaders that would take it or that it is like, the best first."""
    leaders, turns, reviews = np.flatnonzero(table["can_lead"]), table["turn"].to_numpy(), patterns["reviews"]
    is_wanted = (turns[leaders] < turns[:, None]) & ~patterns["is_known"][:, None]
    pairs = pair_features(patterns, usage, profiles, leaders, is_wanted)
    pattern, leader = pairs["pattern"].to_numpy(), pairs["leader"].to_numpy()
    same = chance("same", pairs.drop("pattern", "leader"))
    # That is the chance for its other sentences. If it is mostly a part of the leader's wording, all of them count.
    shared = pairs["same_sentence"].to_numpy()
    is_part = (shared >= ABSORBED) & (same >= 0.5) & (pairs["general"].to_numpy() < 1)
    same = np.where(is_part, shared + (1 - shared) * same, same)
    # Any clear complaint of the battery says "poor battery".
    is_its_topic = patterns["is_bare"][leader] & (patterns["one"][pattern] == patterns["other"][leader])
    is_its_topic &= patterns["is_single"][pattern]
    # A large topic would only dilute a theme.
    is_wider = (patterns["is_topic"] & (reviews > SMALL_TOPIC))[pattern]
    # Alone, "short" may be said of another thing than the zoom.
    has_subject = np.maximum(usage.subjects[patterns["one"]], usage.subjects[patterns["other"]]) >= SUBJECT
    is_wider |= (patterns["is_single"] & usage.is_general[patterns["one"]])[pattern] & has_subject[leader]
    is_wider = is_wider & (patterns.side < 0) | np.isin(pattern, leaders) & (reviews[pattern] > RARER * reviews[leader])
    same = same.clip(TOPIC * is_its_topic * (patterns.side < 0), np.where(is_wider, SAME - 0.1, 1))
    is_one_fault = are_one_fault(patterns, pattern, leader, same >= ALIKE)
    is_one_fault &= ~is_wider | patterns["is_fault"][pattern]
    is_taken = is_one_fault | (same >= SAME) | (shared >= ABSORBED)
    near = pairs.select("pattern", "leader", same=same, is_one_fault=is_one_fault, is_taken=is_taken)
    order = np.lexsort((-same.clip(FAULT * is_one_fault), ~is_taken, turns[pattern]))
    return near[order].filter(pl.col("is_taken") | (pl.col("same") >= ALIKE))
