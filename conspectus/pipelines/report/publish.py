"""publish: check the report against its articles, and render the files of the output folder."""

import polars as pl

from conspectus.edits.carried import Carried
from conspectus.engine.stage import Inputs, Stage
from conspectus.report.model import ReportData, quoted
from conspectus.settings import Settings
from conspectus.store.artifact import Output

_ASSEMBLED = ("report.json", "articles.parquet", "entities.parquet", "outlets.parquet", "quotes.parquet")


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.document.index import PackedArticles
    from conspectus.formats.files import report_files
    from conspectus.report.verify import verify

    [assembled], [search] = inputs.refs["assemble"], inputs.refs["search"]
    report = ReportData.model_validate_json(inputs.store.read(assembled, "report.json"))
    shown = inputs.table("dedupe", "articles", ["record", "id", "status"]).filter(
        pl.col("id").is_in([sentence.article for sentence in quoted(report)]), status="reported"
    )
    articles = inputs.rows("filter", "articles", shown["record"], ["text", "title"])
    verify(report, *(dict(zip(shown["id"], articles[field], strict=True)) for field in ("text", "title")))

    carried = Carried.model_validate_json(inputs.store.read(assembled, "edits.json"))
    index = PackedArticles(
        inputs.store.read(search, "articles.txt").decode(), inputs.table("search", "places")
    )
    files, about = report_files(report, index, carried)
    return Output(
        files={**files},
        unchanged=dict.fromkeys(_ASSEMBLED, assembled),
        meta=about,
        items=report.counts.reported,
    )


STAGE = Stage(
    "publish",
    10,
    needs=("assemble", "search", "dedupe", "filter"),
    reads=("language",),
    compute=compute,
    one_thread=False,
)
