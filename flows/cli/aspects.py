"""`conspectus aspects`."""

from itertools import islice
from typing import Annotated

from typer import Option

from flows.cli import options as o
from flows.cli.launch import launch, places
from flows.cli.terminal import print_stages, print_table, stdout, warn
from flows.parameters import DEFAULT_STORE

Count = Annotated[int | None, Option("--aspects", metavar="K", help="Number of aspects; found if left out.")]
Model = Annotated[str | None, Option("--model", metavar="PATH", help="Folder of a trained JADS model.")]
Abstractive = Annotated[bool, Option("--abstractive", help="Have BART write the summaries; slow on a CPU.")]

_SHOWN = 15


def aspects(
    inputs: o.Inputs,
    out: o.Out = "data/aspects",
    k: Count = None,
    model: Model = None,
    abstractive: Abstractive = False,
    strict: o.Strict = False,
    rerun: o.Rerun = None,
    store: o.Store = DEFAULT_STORE,
    config: o.Config = None,
    assignments: o.Set = None,
    seed: o.Seed = None,
    workers: o.Workers = 1,
    scheduler: o.Scheduler = "",
) -> None:
    """Find and summarize the themes in survey answers, reviews or posts."""
    from conspectus.aspects.stages import check_request
    from conspectus.report.wording import counted, percent
    from conspectus.settings.aspects import AspectSettings
    from conspectus.settings.load import load_settings

    flags = {
        "grouping.k": k,
        "models.jads": model,
        "summary.method": "abstractive" if abstractive else None,
        "strict": strict or None,
        "seed": seed,
    }
    settings = o.with_absolute_models(load_settings(AspectSettings, config, assignments or (), flags))
    check_request(settings, rerun or ())
    given = places(inputs, out, store) | {"settings": settings, "rerun": tuple(rerun or ())}
    record = launch("flows.aspects:aspects", **given, workers=workers, scheduler=scheduler)

    found, counts = record["aspects"], record["counts"]
    print_stages(record["stages"])
    stdout.print()
    # A title is the user's text, and may hold a terminal's control characters.
    rows = (["".join(filter(str.isprintable, a["title"])), a["size"], percent(a["share"])] for a in found)
    print_table(["aspect", "texts", "share"], islice(rows, _SHOWN))
    left_out = f"; {counted(counts['left_out'], 'row')} without text left out" if counts["left_out"] else ""
    stdout.print(f"\n{counted(counts['assigned'], 'text')} in {counted(len(found), 'aspect')}{left_out}")
    warn(record["warnings"])
    stdout.print(f"Aspects: {record['out']}/aspects.html")
