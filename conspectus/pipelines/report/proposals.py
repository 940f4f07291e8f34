"""proposals: the headings that each storyline or section of one batch could have, the best first."""

from collections.abc import Iterator
from functools import partial

import polars as pl

from conspectus.engine.stage import Inputs, Known, Stage, Unit
from conspectus.languages import decided
from conspectus.settings import Settings
from conspectus.store.artifact import Output

OPTIONS = pl.Schema(
    {
        "cluster": pl.String(),
        "title": pl.String(),
        "kind": pl.String(),
        "kept": pl.Boolean(),
        "leeway": pl.UInt32(),
    }
)
"""An option is `kept` if it is last edition's heading and may stay."""


def compute(inputs: Inputs, settings: Settings) -> Output:
    from conspectus.analysis.headings.background import Background
    from conspectus.analysis.headings.carried import leeway
    from conspectus.analysis.headings.groups import offers_for
    from conspectus.analysis.headings.known_vectors import KnownVectors
    from conspectus.analysis.headings.options import Option
    from conspectus.analysis.headings.samples import groups_of

    table, language = partial(inputs.table, "openings"), decided(settings.language)
    level, keep = inputs.meta("openings")["batches"][inputs.part], settings.titles.keep_heading
    samples, gists = table(f"samples_{inputs.part}"), table(f"gists_{inputs.part}")
    groups = groups_of(samples, table(f"openings_{inputs.part}"), language)
    encode = KnownVectors(settings.models.vectors, [*inputs.each("themes", "vectors"), gists])
    beside = table("samples", ["section"]).filter(section=level == "sections").height
    offers = offers_for(
        groups,
        settings.models,
        encode,
        language,
        outlets=table("outlets")["source"],
        background=Background.of(table(f"background_{level}"), beside),
        earlier={key: Option(text, 0, kind) for key, text, kind in table("earlier").rows()},
        keep=keep,
    )
    # Where only the best heading will do, any change may bring a better one.
    rows = [
        (
            key,
            one.text,
            one.kind,
            offer.kept and not at,
            leeway(one, groups[key], language) if keep < 1 else 0,
        )
        for key, offer in offers.items()
        for at, one in enumerate(offer.options)
    ]
    records = samples.select(record=pl.col("records").explode().drop_nulls())
    encoded = encode.table(member.gist for group in groups.values() for member in group.members)
    tables = {
        "options": pl.DataFrame(rows, OPTIONS, orient="row"),
        "gists": records.hstack(encoded).drop_nulls(),
    }
    return Output(tables=tables, items=len(groups))


def _batches(known: Known, settings: Settings) -> Iterator[Unit]:
    batches = known.refs["openings"][0].meta["batches"]
    for number, key in enumerate(batches, 1):
        label = f"batch {number} of {len(batches)}" if len(batches) > 1 else ""
        yield Unit(key, known.refs, label, key, {"part": [key]})


STAGE = Stage(
    "proposals",
    1,
    needs=("openings", "themes"),
    reads=("titles.keep_heading", "models", "language"),
    compute=compute,
    per="group",
    units=_batches,
    part_of="headings",
)
