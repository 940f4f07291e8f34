"""census: how often each registered or tracked name occurs in each article of some shards."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import polars as pl

from conspectus.earlier_releases import UNTALLIED_NAMES
from conspectus.engine.stage import PREVIOUS, Inputs, Known, Stage, Unit
from conspectus.pipelines.report.register import TALLY, earlier_tallies
from conspectus.settings import Settings
from conspectus.store.artifact import Output

if TYPE_CHECKING:
    from conspectus.analysis.entities.register import Register

_CANDIDATES = ["record", "start", "name", "key", "title", "before", "context"]


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.entities.census import registered, take_census, tally
    from conspectus.analysis.entities.common import own_words
    from conspectus.analysis.entities.register import register_of

    part, meta, given = inputs.part, inputs.meta("register"), partial(inputs.table, "register")
    register = register_of({name: given(name) for name in meta["register"]})
    articles, carried, site_text = given(f"articles_{part}"), given("carried"), given("site_text")
    # A carried article stays with the tally that holds it, whichever part its shard now falls in.
    earlier = [
        _earlier(inputs, name, register) for name in earlier_tallies(inputs)[part :: len(meta["spans"])]
    ]

    fresh = articles.join(carried, on="record", how="anti")
    batches = inputs.batches_of(fresh["record"], "names", "candidates", _CANDIDATES)
    tallied = tally((own_words(batch, site_text) for batch in batches), register)
    if inputs.refs[PREVIOUS]:
        tallied = pl.concat(
            [*(_of(carried, table) for table in earlier), tallied.sort("record", "key", "name")]
        )

    mentions = registered(tallied, pl.concat([fresh, carried]), register.entities)
    texts = inputs.batches_of(articles["record"], "filter", "articles", ["record", "text"])
    tables = take_census(mentions, texts, register.entities, settings.entities)._asdict()
    if inputs.refs[PREVIOUS]:
        tables[f"{TALLY}_{part}"] = tallied
    if meta["recounted"]:
        departed = given("departed")
        lost = pl.concat([tallied.clear(), *(_of(departed, table) for table in earlier)])
        named = registered(lost, departed, register.entities).select("record", name="entity")
        tables["departed"] = named.unique().sort("record", "name")
    return Output(tables=tables, items=fresh.height)


def _earlier(inputs: Inputs, name: str, register: "Register") -> pl.DataFrame:
    from conspectus.analysis.entities.census import tally

    table = inputs.table(PREVIOUS, name)
    if name == UNTALLIED_NAMES:
        return tally([_of(inputs.table("register", "departed"), table)], register)
    return table


def _of(articles: pl.DataFrame, table: pl.DataFrame) -> pl.DataFrame:
    return table.filter(pl.col("record").is_in(articles["record"].implode()))


def _parts(known: Known, _: Settings) -> Iterator[Unit]:
    spans = known.refs["register"][0].meta["spans"]
    for n, span in enumerate(spans):
        shards = {stage: known.refs[stage][slice(*span)] for stage in ("names", "filter")}
        label = f"part {n + 1} of {len(spans)}" if len(spans) > 1 else ""
        yield Unit(n, {**known.refs, **shards}, label, n, {"part": [str(n)]})


STAGE = Stage(
    "census",
    1,
    needs=("register", "names", "filter", "previous"),
    reads=("entities.track", "entities.aliases"),
    compute=compute,
    per="part",
    units=_parts,
    part_of="entities",
)
