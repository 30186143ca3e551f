"""From opinions and comparisons to ranks. docs/ranking.md states the model."""

from reviewdb.analysis.ranking.misfits import MISFITS
from reviewdb.analysis.ranking.stage import RANKING
from reviewdb.analysis.ranking.votes import VOTES, WORD_SCORES

STAGES = (WORD_SCORES, VOTES, MISFITS, RANKING)
