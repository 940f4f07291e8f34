"""grouping: which articles of some storylines are on one development, and which words are the storylines' own."""

from collections.abc import Iterator

from conspectus.engine.memo import Memo
from conspectus.engine.stage import Inputs, Known, Stage, Unit, numbered_units
from conspectus.pipelines.report.bags import stored_bags
from conspectus.settings import Settings
from conspectus.store.artifact import Output

ARTICLES, _MOST_PARTS = 25_000, 32
"""About so many articles make a part. Each part reads all the bags, so there are not too many."""


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.storylines.grouping import dealt, grouping_tables

    part, parts = inputs.part
    members = inputs.table("storylines", "members", ["record", "storyline"])
    own, memo = dealt(members, part, parts), Memo(inputs, "groups", part)
    if own.is_empty():
        return Output()
    own = own.with_columns(inputs.rows("traits", "features", own["record"], ["day"])["day"])
    tables = grouping_tables(own, members.height, stored_bags(inputs), memo, settings)
    return Output(tables=tables | memo.tables(), items=own.height)


def _parts(known: Known, settings: Settings) -> Iterator[Unit]:
    parts = min(-(-known.refs["storylines"][0].items // ARTICLES), _MOST_PARTS)
    return numbered_units(known.refs, "part", parts)


STAGE = Stage(
    "grouping",
    1,
    needs=("storylines", "bags", "traits", "previous"),
    reads=("stories", "timeline.enabled"),
    compute=compute,
    per="part",
    units=_parts,
    part_of="stories",
)
