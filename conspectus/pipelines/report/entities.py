"""entities: the people, organizations and places of the reported articles, by period and by label."""

import polars as pl

from conspectus.engine.stage import Inputs, Stage
from conspectus.settings import Settings
from conspectus.store.artifact import Output


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.entities.census import Census, merged
    from conspectus.analysis.trends.name_counts import group_articles, trend_table
    from conspectus.analysis.trends.periods import assign_periods

    columns = ["record", "status", "published", "label", "source"]
    reported = inputs.table("dedupe", "articles", columns).filter(status="reported")
    asked = None if settings.entities.period == "auto" else settings.entities.period
    assigned, periods, unit = assign_periods(reported["published"].dt.date(), asked)
    articles = inputs.rows("names", "lengths", reported["record"]).with_columns(
        reported["label"], reported["source"], period=assigned
    )

    parts = (
        Census._make(inputs.store.table(part, name) for name in Census._fields)
        for part in inputs.refs["census"]
    )
    totals, counts = merged(parts, inputs.table("register", "entities"), settings.entities)
    members, groups = group_articles(articles, periods)
    tables = {
        "entities": trend_table(totals, counts, members, groups),
        "totals": totals,
        "groups": groups,
        "mentions": pl.concat(counts).select("record", "name").sort("record", "name"),
        "periods": articles.select("record", "source", "period"),
    }
    if recounted := inputs.meta("register")["recounted"]:
        tables["departed"] = inputs.table("census", "departed").sort("record", "name")
    absent, undated = totals.filter(mentions=0)["name"], reported["published"].null_count()
    return Output(
        tables=tables,
        meta={
            "period": unit,
            "recounted": recounted,
            "undated": undated,
            "stray_dates": assigned.null_count() - undated,
            "warnings": [f"No article mentions {name}, which entities.track names." for name in absent],
        },
        items=reported.height,
    )


STAGE = Stage(
    "entities", 5, needs=("register", "census", "names", "dedupe"), reads=("entities",), compute=compute
)
