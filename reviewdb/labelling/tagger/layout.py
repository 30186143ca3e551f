"""The columns of the network's outputs, shared by training and run time."""

import numpy as np

LANGUAGES = ["en", "es", "fr", "de", "pt", "it", "nl"]
# The first feature stands for the product as a whole.
OVERALL = 0

# For each word, the chances of three classes: complaint, no vote or praise; loser, neither or winner of a comparison;
# and a feature on which the loser, neither or the winner is ahead.
POLARITY, SIDE, LEAD = slice(0, 3), slice(3, 6), slice(6, 9)
# And of no or yes: it names or implies a feature, is about another product, is part of a name, carries an opinion.
TERM, OTHER, NAME, PHRASE = slice(9, 11), slice(11, 13), slice(13, 15), slice(15, 17)
WORD_GROUPS = (POLARITY, SIDE, LEAD, TERM, OTHER, NAME, PHRASE)
WORD_WIDTH = 17
# At run time each class but the one that means "none" is a byte: its log-odds against that one, in steps from 128.
ODDS_STEP = 1 / 16
WORD_ODDS = np.dtype(
    [(name, "<u2") for name in ("polarity", "side", "lead")]
    + [(name, "u1") for name in ("term", "other", "name", "phrase")]
)

# For each sentence: its polarity, and then no or yes.
VERDICT, COMPARATIVE, WISH, DISCLOSURE = slice(0, 3), slice(3, 5), slice(5, 7), slice(7, 9)
SENTENCE_GROUPS = (VERDICT, COMPARATIVE, WISH, DISCLOSURE)
SENTENCE_WIDTH = 9

# A longer sentence is read in pieces. This also keeps the offset to a word's head within a byte.
LONGEST_PIECE = 128
# The network's states are bytes too, in steps from 128.
STATE_STEP = 1 / 32
