"""boilerplate: the mask of site text that recurs in unrelated articles."""

from functools import partial

from conspectus.engine.stage import Inputs, Stage
from conspectus.languages import decided
from conspectus.pipelines.report.vocabulary import counted
from conspectus.settings import Settings
from conspectus.store.artifact import Output


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.summarize.boilerplate import site_text

    reported = inputs.table("dedupe", "articles", ["record", "status"]).filter(status="reported")
    phrases = site_text(
        reported["record"],
        phrases=partial(inputs.batches_of, stage="traits", name="phrases"),
        texts=partial(inputs.rows, "filter", "articles", columns=["text"]),
        counted=partial(counted, inputs),
        least=settings.digest.boilerplate,
        language=decided(settings.language),
    )
    return Output(tables={"phrases": phrases}, items=reported.height)


STAGE = Stage(
    "boilerplate",
    2,
    needs=("dedupe", "traits", "vocabulary", "filter"),
    reads=("digest.boilerplate", "language"),
    compute=compute,
)
