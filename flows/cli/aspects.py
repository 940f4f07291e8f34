"""`conspectus aspects`."""

from itertools import islice
from typing import Annotated, Any

from typer import Option

from flows.cli import options as o
from flows.cli.launch import launch, places
from flows.cli.plan import print_plan
from flows.cli.terminal import print_stages, print_table, stdout, warn

Count = Annotated[int | None, Option("--aspects", metavar="K", help="Number of aspects; found if left out.")]
Model = Annotated[str | None, Option("--model", metavar="PATH", help="Folder of a trained JADS model.")]
Abstractive = Annotated[bool, Option("--abstractive", help="Have BART write the summaries; slow on a CPU.")]
By = Annotated[
    str | None, Option("--by", metavar="COLUMN", help="Compare the aspects by this column; dates by month.")
]

_SHOWN = 15


@o.taking(("strict", "plan", "rerun", *o.OF_A_FLOW), workers=1)
def aspects(
    inputs: o.Inputs,
    out: o.Out = "data/aspects",
    k: Count = None,
    model: Model = None,
    abstractive: Abstractive = False,
    by: By = None,
    *,
    options: o.Shared,
) -> None:
    """Find and summarize the themes in survey answers, reviews or posts."""
    from conspectus.aspects.checks import check_settings
    from conspectus.pipelines.aspects import aspects_graph
    from conspectus.report.wording import counted, percent
    from conspectus.settings.aspects import AspectSettings
    from conspectus.settings.load import load_settings

    flags = {
        "grouping.k": k,
        "breakdown.by": by,
        "models.jads": model,
        "summary.method": "abstractive" if abstractive else None,
        "strict": options.strict or None,
        "seed": options.seed,
    }
    settings = load_settings(AspectSettings, options.config, options.assignments or (), flags)
    settings, rerun = o.with_absolute_models(settings), tuple(options.rerun or ())
    check_settings(settings)
    aspects_graph(settings).check_rerun(rerun)
    given: dict[str, Any] = places(inputs, out, options.store) | {"settings": settings, "rerun": rerun}
    if options.plan:
        print_plan(**given, graph=aspects_graph(settings))
        return
    record = launch("flows.aspects:aspects", **given, **options.cluster)

    found, counts = record["aspects"], record["counts"]
    print_stages(record["stages"])
    stdout.print()
    # A heading is the user's text, and may hold a terminal's control characters.
    rows = (["".join(filter(str.isprintable, a["title"])), a["size"], percent(a["share"])] for a in found)
    print_table(["aspect", "texts", "share"], islice(rows, _SHOWN))
    left_out = f"; {counted(counts['left_out'], 'row')} without text left out" if counts["left_out"] else ""
    stdout.print(f"\n{counted(counts['assigned'], 'text')} in {counted(len(found), 'aspect')}{left_out}")
    warn(record["warnings"])
    stdout.print(f"Aspects: {record['out']}/aspects.html")
