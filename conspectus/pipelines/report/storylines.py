"""storylines: the running subjects, each placed whole in a section. As published, the topics' own leaves."""

from functools import partial

from conspectus.engine.memo import Memo
from conspectus.engine.stage import Inputs, Stage
from conspectus.inputs.archive.checks import check_dated
from conspectus.languages import decided
from conspectus.pipelines.report.bags import stored_bags
from conspectus.settings import Settings
from conspectus.store.artifact import Output


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.storylines.storyline_tables import as_timeline, bottom_up, top_down

    if settings.timeline.enabled:
        check_dated(inputs)
    members = inputs.table("topics", "members")
    if not settings.stories.enabled:
        tables = top_down(members, inputs.table("topics", "clusters"))
    elif settings.timeline.enabled:
        tables = as_timeline(members, stored_bags(inputs))
    else:
        tables = bottom_up(
            members,
            dates=inputs.table("dedupe", "articles", ["record", "status", "published"]).filter(
                status="reported"
            ),
            blocks=list(inputs.each("communities", "members")),
            features=partial(inputs.batches_of, stage="traits", name="features", columns=["record", "names"]),
            stored=stored_bags(inputs),
            previous=inputs.previous,
            memo=Memo(inputs, "keyword_vectors"),
            settings=settings,
            language=decided(settings.language),
        )
    return Output(tables=tables, items=members.height)


STAGE = Stage(
    "storylines",
    12,
    needs=("communities", "topics", "dedupe", "bags", "traits", "previous"),
    reads=(
        "storylines",
        "stories.enabled",
        "timeline.enabled",
        "topics.k",
        "models.vectors",
        "language",
        "seed",
    ),
    compute=compute,
)
