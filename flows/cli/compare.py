"""`conspectus compare`."""

from typing import Annotated

from typer import Option

from flows.cli import options as o
from flows.cli.launch import launch, places
from flows.cli.terminal import print_stages, print_table, stdout, warn

Names = Annotated[
    list[str] | None, Option("--name", metavar="NAME", help="A person, company or place; give two to eight.")
]
Aliases = Annotated[
    list[str] | None,
    Option(
        "--alias", metavar="NAME=ALIAS", help='Further spellings, as "Meta=Facebook, Instagram"; repeatable.'
    ),
]


@o.taking((*o.OF_A_FLOW, "since", "until", "query", "match", "source", "language", "strict", "rerun"))
def compare(
    inputs: o.Inputs,
    names: Names = None,
    aliases: Aliases = None,
    out: o.Out = "data/compare",
    *,
    options: o.Shared,
) -> None:
    """Compare how two to eight people, companies or places were covered."""
    from conspectus.analysis.comparison.asked import asked_names
    from flows.cli.from_the_store import stored_comparison

    settings, more = options.report_settings(), tuple(aliases or ())
    asked = asked_names(
        names or [], more, settings.entities.aliases
    )  # a mistake is told before a server starts
    rerun = tuple(options.rerun or ())
    parameters = {
        **places(inputs, out, options.store),
        "settings": settings,
        "rerun": rerun,
        **options.cluster,
    }
    record = stored_comparison(parameters, asked) or launch(
        "flows.compare:compare", names=[one.name for one in asked], aliases=more, **parameters
    )
    facts = record["comparison"]
    print_stages(record["stages"])
    stdout.print()
    print_table(
        ["name", "articles", "mentions", "share"],
        ([one["label"], one["articles"], one["mentions"], f"{one['share']:.0%}"] for one in facts["names"]),
    )
    warn([*facts["warnings"], *record["problems"]])
    stdout.print(f"Comparison: {record['out']}/compare.html")
