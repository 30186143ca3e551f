"""From opinions and comparisons to ranks."""

from reviewdb.analysis.ranking.stage import rank_products
from reviewdb.storage.stages import Stage

STAGES = (
    Stage(
        name="ranking",
        version=1,
        title="Ranking",
        reads=("internal.text_scores", "opinions", "comparisons"),
        writes=("rankings",),
        steps=(),
        settings=lambda database, options: (options.since, options.until),
        run=lambda steps, options: rank_products(steps.database, options.labeller, options.since, options.until),
    ),
)
