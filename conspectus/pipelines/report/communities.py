"""communities: the neighbours of one block of articles, and the storylines among them."""

from collections.abc import Iterator

from conspectus.engine.stage import PREVIOUS, Inputs, Known, Stage, Unit, numbered_units
from conspectus.pipelines.report.bags import stored_bags
from conspectus.settings import Settings
from conspectus.store.artifact import Output

BLOCK = 25_000
"""Most articles in one graph. It bounds a worker's memory, and keeps the time for an article level."""


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.storylines.arrivals import arrivals_table, quiet_night
    from conspectus.analysis.storylines.blocks import block_members, block_records

    block, blocks = inputs.part
    dates = inputs.table("dedupe", "articles", ["record", "status", "published"]).filter(status="reported")
    topics = inputs.table("topics", "members", ["record", "topic"])
    records, whole = block_records(topics, dates, block, blocks), blocks == 1
    recipe = f"{inputs.recipe} {'whole' if whole else 'in blocks'}"
    arrivals = quiet_night(topics["record"], inputs.previous, recipe)
    members = block_members(
        records,
        stored_bags(inputs).of,
        inputs.previous,
        arrivals,
        settings.storylines.grain,
        settings.seed,
        whole=whole,
    )
    tables = {"members": members}
    if inputs.refs[PREVIOUS] and block == 0:
        tables["memory_arrivals"] = arrivals_table(arrivals, recipe)
    return Output(tables=tables, items=len(records))


def _blocks(known: Known, settings: Settings) -> Iterator[Unit]:
    if settings.stories.enabled and not settings.timeline.enabled:
        yield from numbered_units(known.refs, "block", -(-known.refs["topics"][0].items // BLOCK))


STAGE = Stage(
    "communities",
    5,
    needs=("bags", "topics", "dedupe", "previous"),
    reads=("storylines", "seed"),
    compute=compute,
    per="block",
    units=_blocks,
)
