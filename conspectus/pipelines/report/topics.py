"""topics: each article's topic, and as published the subtopics of the large ones."""

from conspectus.engine.stage import Inputs, Stage
from conspectus.languages import decided
from conspectus.pipelines.report.bags import stored_bags
from conspectus.settings import Settings
from conspectus.store.artifact import Output


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.topics.tables import topic_tables

    reported = inputs.table("dedupe", "articles", ["record", "id", "status"]).filter(status="reported")
    tables = topic_tables(
        reported.drop("status"),
        stored_bags(inputs),
        inputs.previous,
        settings.topics,
        decided(settings.language),
        top_down=not settings.stories.enabled,
        model=settings.models.vectors,
        seed=settings.seed,
    )
    return Output(tables=tables, items=reported.height)


STAGE = Stage(
    "topics",
    5,
    needs=("dedupe", "bags", "previous"),
    reads=("topics", "models.vectors", "stories.enabled", "seed", "language"),
    compute=compute,
)
