"""The order of the stages, and the loop that runs those that are out of date."""

from collections.abc import Sequence

from reviewdb import loading
from reviewdb.analysis import ranking, ratings, themes
from reviewdb.extraction import features, linking, opinions
from reviewdb.labelling import stage as labelling
from reviewdb.options import RefreshOptions
from reviewdb.pipeline.freshness import Freshness
from reviewdb.pipeline.scheduler import run_when_ready
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage

UP_TO_PRODUCTS = (*loading.STAGES, linking.PRODUCTS)
UP_TO_OPINIONS = (
    *(*loading.STAGES, labelling.STAGE, linking.PRODUCTS),
    *(*features.STAGES, *linking.STAGES, *opinions.STAGES),
)
STAGES = (*UP_TO_OPINIONS, *ranking.STAGES, *ratings.STAGES, *themes.STAGES)


def run_stages(database: Database, stages: Sequence[Stage], options: RefreshOptions) -> dict[str, object]:
    """Run those that are out of date, and return what each returned, by name."""
    freshness = Freshness(database, stages, options)
    freshness.empty_outdated_caches()
    results = run_when_ready(database, freshness.outdated(), options)
    freshness.record_run()
    return results
