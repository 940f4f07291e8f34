"""headings: a name for each storyline and section, chosen so that no two can be confused."""

from functools import partial

import polars as pl

from conspectus.engine.stage import PREVIOUS, Inputs, Stage
from conspectus.languages import decided
from conspectus.pipelines.report.proposals import OPTIONS
from conspectus.settings import Settings
from conspectus.store.artifact import Output


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.headings.carried import GIST_MEMORY, MEMORY, remembered
    from conspectus.analysis.headings.choice import chosen_options, label_table

    table = partial(inputs.table, "openings")
    desks, samples, carried = table("desks"), table("samples"), table("carried")
    standing = table("earlier").join(carried, on="cluster", how="semi")
    options = pl.concat([OPTIONS.to_frame(), *inputs.each("proposals", "options")])
    chosen = chosen_options(
        samples, options, [*desks["title"], *standing["title"]], decided(settings.language)
    )
    tables = {"memory_labels": label_table(desks, samples, standing, chosen)}
    if inputs.refs[PREVIOUS]:
        gists = pl.concat([table("gists"), *inputs.each("proposals", "gists")])
        recipe = pl.lit(inputs.meta("openings")["recipe"])
        tables[MEMORY] = remembered(samples, carried, chosen).with_columns(recipe=recipe)
        tables[GIST_MEMORY] = gists.unique("record", keep="last").sort("record").with_columns(recipe=recipe)
    return Output(tables=tables, items=desks.height + samples.height)


STAGE = Stage(
    "headings", 8, needs=("openings", "proposals", "previous"), reads=("language",), compute=compute
)
