"""The columns of the network's outputs, shared by training and run time."""

# For each word. Polarity runs complaint, no vote, praise; side runs loser, neither, winner; target runs no, yes.
POLARITY, SIDE, TARGET = slice(0, 3), slice(3, 6), slice(6, 8)
WORD_GROUPS = (POLARITY, SIDE, TARGET)
WORD_WIDTH = 8

# For each sentence. The verdict runs against, neutral, for; comparative runs no, yes.
VERDICT, COMPARATIVE = slice(0, 3), slice(3, 5)
SENTENCE_GROUPS = (VERDICT, COMPARATIVE)
SENTENCE_WIDTH = 5

# A longer text is read in pieces. This also keeps the offset to a word's head within a byte.
LONGEST_PIECE = 128
