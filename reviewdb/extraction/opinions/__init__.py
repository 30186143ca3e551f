"""Turns mentions of features into opinions of the reviewed product."""

from reviewdb.options import RefreshOptions
from reviewdb.storage.stages import Stage, Steps


def find_opinions(steps: Steps, options: RefreshOptions) -> None:
    steps.database.run("stages/opinions/plan_opinions")
    for batch in steps.text_batches("reviews_to_judge"):
        for step in ("find_statements", "find_pointers", "find_opinions"):
            steps.database.run(f"stages/opinions/{step}", **batch)


STAGES = (
    Stage(
        name="opinions",
        version=1,
        title="Counting opinions",
        reads=("internal.feature_mentions", "internal.product_mentions", "comparisons"),
        writes=("opinions",),
        steps=(),
        run=find_opinions,
    ),
)
