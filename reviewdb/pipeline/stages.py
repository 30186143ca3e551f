"""The order of the stages, and the loop that runs those that are out of date."""

from collections.abc import Sequence

from reviewdb import loading
from reviewdb.analysis import ranking, ratings, themes
from reviewdb.extraction import features, linking, opinions
from reviewdb.labelling import stage as labelling
from reviewdb.options import RefreshOptions
from reviewdb.pipeline.freshness import Freshness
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
    results = {}
    for stage in freshness.outdated():
        if stage.title:
            options.progress(stage.title, 0, None)
        with stage.open(database) as steps:
            results[stage.name] = stage.run(steps, options)
    freshness.record_run()
    return results
