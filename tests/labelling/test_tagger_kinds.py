"""Kinds of sentence that word lists get wrong. `[words|label]` marks a target: + - 0 for polarity, W L N for side."""

import re

import polars as pl
import pytest

from reviewdb.labelling.tagger import label_spans

MARK = re.compile(r"\[(.*?)\|(.)\]")
KINDS = {
    "negation": [
        "Its [zoom|+] turned out not to be bad.",
        "I can't say the [screen|-] impressed me.",
        "The [battery|-] doesn't last.",
        "Not once did the [autofocus|+] miss.",
        "We never had any trouble with the [wifi|+].",
    ],
    "spelling": [
        "the [battery|-] doesnt hold a charge",
        "THE [SEATS|-] AREN’T COMFORTABLE",
        "[batery|-] life is horible",
        "The [lens|+] is amazingggg",
        "ok so the [zoom|+] is 🔥🔥",
        "our [room|-] was 🤮",
    ],
    "idiom": [
        "The [staff|+] went above and beyond.",
        "The [service|-] left much to be desired.",
        "The [remote|-] is a piece of junk.",
        "The [flash|-] takes ages to recycle.",
        "The [location|+] can't be topped.",
    ],
    "two features": [
        "Great [zoom|+], shame about the [battery|-].",
        "Love its [lens|+] hate its [flash|-]",
        "The [ride|+] is smooth although the [mileage|-] is poor.",
        "Pros: the [price|+], the [screen|+]. Cons: the [speakers|-]",
    ],
    "no feature word": [
        "Absolutely [filthy|-].",
        "Way [overpriced|-].",
        "It [died|-] in a week.",
        "It [handles|+] beautifully.",
    ],
    "wish": ["If only the [screen|-] were larger.", "Would love a longer [zoom|-].", "More [legroom|-] would be nice."],
    "no opinion": [
        "The [screen|0] measures 3 inches.",
        "We checked into our [room|0] at 3pm.",
        "How long does the [battery|0] last?",
        "Can anyone recommend a good [lens|0]?",
    ],
    "another product": ["The TV I had before this one had terrible [sound|0].", "My old Nikon had a great [lens|0]."],
    "who wins": [
        "The [SD 1200|W] comes out sharper than the [T2i|L].",
        "The [SD 1200|L] is not as sharp as the [T2i|W].",
        "Photos are not as grainy as on the [Z5|L].",
        "The [Camry|L] felt cheap next to [this car|W].",
        "Road noise is higher than in the [Accord|W].",
        "Insurance costs are lower than for the [Accord|L].",
        "The [Z5|W] beats [it|L] hands down.",
        "Should have stayed with the [Z5|W].",
    ],
    "nobody wins": [
        "My neighbour shoots with a [Z5|N].",
        "Same size as the [Z5|N].",
        "My first camera was a [Z5|N].",
        "Do you reckon it is sharper than the [Z5|N]?",
    ],
}
# The shipped weights get these wrong.
KNOWN_MISSES = {
    "Not once did the autofocus miss.",
    "our room was 🤮",
    "Road noise is higher than in the Accord.",
    "Insurance costs are lower than for the Accord.",
    "The Z5 beats it hands down.",
    "The Camry felt cheap next to this car.",
    "Do you reckon it is sharper than the Z5?",
}


@pytest.mark.parametrize("kind", KINDS)
def test_kind(kind):
    targets = [
        (MARK.sub(r"\1", marked), mark.start() - 4 * i, mark.start() - 4 * i + len(mark[1]), mark[2])
        for marked in KINDS[kind]
        for i, mark in enumerate(MARK.finditer(marked))
    ]
    got = label_spans(pl.DataFrame(targets, ["text", "start", "end", "want"], orient="row"))
    side = pl.col("side").replace_strict({"winner": "W", "loser": "L"}, default="N")
    polarity = pl.col("polarity").replace_strict({1: "+", 0: "0", -1: "-"})
    assert set(got.filter(pl.col("want") != side, pl.col("want") != polarity)["text"]) <= KNOWN_MISSES
