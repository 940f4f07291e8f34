"""The arguments and options that commands share. Importing this loads nothing heavy."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Argument, Option

from conspectus.errors import InputError
from flows.parameters import DEFAULT_STORE

if TYPE_CHECKING:
    from conspectus.settings import Settings
    from conspectus.settings.aspects import AspectSettings

WithModels = TypeVar("WithModels", "Settings", "AspectSettings")

Inputs = Annotated[list[str], Argument(metavar="INPUT...", help="Files, folders, globs or URLs.")]
Out = Annotated[str, Option("--out", metavar="DIR", help="Folder or URL to write to.")]
Store = Annotated[
    str, Option("--store", metavar="PATH|URL", envvar="CONSPECTUS_STORE", help="Store of cached stages.")
]
Config = Annotated[
    str | None,
    Option("--config", metavar="FILE|NAME", help="YAML settings, or a shipped name such as paper."),
]
Set = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change one setting; repeatable.")
]
Strict = Annotated[bool, Option("--strict", help="Fail on an unreadable file or record.")]
EditsFile = Annotated[
    str | None, Option("--edits", metavar="FILE", help="An editor's corrections and notes, in YAML.")
]
Since = Annotated[str | None, Option("--since", metavar="DATE", help="First day to include, as 2024-03-01.")]
Until = Annotated[str | None, Option("--until", metavar="DATE", help="Last day to include.")]
Query = Annotated[
    str | None, Option("--query", metavar="EXPR", help="Only articles that a Factiva-style query finds.")
]
Language = Annotated[
    str | None,
    Option("--language", metavar="CODE", help="The report's language; by default that of most articles."),
]
Entries = Annotated[int | None, Option("--entries", metavar="N", help="Most days to tell; 30 by default.")]

_SETTING_OF_FLAG = {
    "seed": "seed",
    "strict": "strict",
    "match": "selection.match",
    "query": "selection.query",
    "language": "language",
    "brief": "report.brief",
    "source": "selection.sources",
    "since": "selection.since",
    "until": "selection.until",
    "topics": "topics.k",
    "ratio": "summarize.ratio",
    "formats": "report.formats",
    "window": "nightly.window",
    "entries": "timeline.entries",
    "edits": "edits.file",
    "feeds": "collect.feeds",
}


@dataclass(frozen=True)
class Shared:
    """The options that several commands take, in the order of their help."""

    topics: Annotated[
        int | None,
        Option(
            "--topics", metavar="K", help="Make this many LDA topics the sections, in place of named ones."
        ),
    ] = None
    ratio: Annotated[
        float | None, Option("--ratio", metavar="λ", help="Summary length as a share of its article.")
    ] = None
    since: Since = None
    until: Until = None
    query: Query = None
    match: Annotated[
        str | None, Option("--match", metavar="WORDS", help="Only articles with all of these words.")
    ] = None
    source: Annotated[
        list[str] | None, Option("--source", metavar="NAME", help="Only this outlet; repeatable.")
    ] = None
    language: Language = None
    edits: EditsFile = None
    brief: Annotated[
        int | None, Option("--brief", metavar="N", help="Make the PDF a brief of at most N pages in all.")
    ] = None
    formats: Annotated[
        str | None, Option("--formats", metavar="docx,eml", help="Also write a Word file, an e-mail or both.")
    ] = None
    strict: Strict = False
    plan: Annotated[bool, Option("--plan", help="Say what would run and why, and run nothing.")] = False
    rerun: Annotated[
        list[str] | None,
        Option("--rerun", metavar="STAGE", help="Compute a stage even if it is cached; repeatable."),
    ] = None
    store: Store = DEFAULT_STORE
    config: Config = None
    assignments: Set = None
    seed: Annotated[int | None, Option("--seed", metavar="N", help="Seed of every random choice.")] = None
    workers: Annotated[
        int,
        Option(
            "--workers",
            metavar="N",
            min=0,
            max=256,
            help="Processes on this machine; 0 chooses by the input.",
        ),
    ] = 0
    scheduler: Annotated[str, Option("--scheduler", metavar="URL", help="Run on this Dask cluster.")] = ""

    def report_settings(self, **own: Any) -> "Settings":
        """The report pipeline's settings from --config, --set, these flags and a command's `own`."""
        from conspectus.settings import Settings
        from conspectus.settings.load import load_settings

        flags = asdict(self) | own
        flags |= {flag: day(f"--{flag}", flags[flag]) for flag in ("since", "until") if flags[flag]}
        given = {
            name: flags.get(flag) for flag, name in _SETTING_OF_FLAG.items() if flags.get(flag) is not False
        }
        settings = load_settings(Settings, self.config, self.assignments or (), given)
        return with_absolute_models(_with_checked_edits(settings))

    @property
    def cluster(self) -> dict[str, int | str]:
        """A flow's parameters that say where its tasks run."""
        return {"workers": self.workers, "scheduler": self.scheduler}


_SHARED = inspect.signature(Shared).parameters
OF_A_FLOW = ("store", "config", "assignments", "seed", "workers", "scheduler")
Command = Callable[..., None]


def taking(
    only: Sequence[str] = tuple(_SHARED), *, without: Sequence[str] = (), **defaults: Any
) -> Callable[[Command], Command]:
    """Give a command shared options after its own. It gets them as its keyword `options`."""

    def decorate(command: Command) -> Command:
        own = [one for one in inspect.signature(command).parameters.values() if one.name != "options"]
        added = [
            one.replace(default=defaults.get(name, one.default))
            for name, one in _SHARED.items()
            if name in only and name not in without
        ]
        signature = inspect.Signature([*own, *added])

        @wraps(command)
        def flat(*args: Any, **kwargs: Any) -> None:
            given = signature.bind(*args, **kwargs).arguments
            command(options=Shared(**{one.name: given.pop(one.name, one.default) for one in added}), **given)

        # Typer reads a command's options from these two.
        flat.__signature__ = signature  # type: ignore[attr-defined]
        flat.__annotations__ = {name: one.annotation for name, one in signature.parameters.items()}
        return flat

    return decorate


def with_absolute_models(settings: WithModels) -> WithModels:
    """Workers run in other folders, so a model in a folder goes by its full path."""
    folders = {name: str(Path(at).resolve()) for name, at in settings.models if at and Path(at).is_dir()}
    return settings.model_copy(update={"models": settings.models.model_copy(update=folders)})


def _with_checked_edits(settings: "Settings") -> "Settings":
    """A mistake is told before a server starts. The path stays, in full, for each scheduled run to read again."""
    if not settings.edits.file:
        return settings
    from conspectus.edits.file import read_edits
    from conspectus.store.folder import absolute

    read_edits(url := absolute(settings.edits.file), settings.edits)
    return settings.model_copy(update={"edits": settings.edits.model_copy(update={"file": url})})


def day(flag: str, text: str) -> date:
    """A date typed year first, with any separator."""
    try:
        year, month, day_of_month = re.split(r"[-/.]", text.strip())
        if len(year) == 4:
            return date(int(year), int(month), int(day_of_month))
    except (ValueError, OverflowError):
        pass
    raise InputError(f"{flag} {text}: not a date; write it year first, as 2024-03-01")


def stages(names: list[str] | None, settings: "Settings") -> tuple[str, ...]:
    """The report pipeline's stages that --rerun names."""
    if not names:
        return ()  # the import would hold up the server's start
    from conspectus.pipelines.report.graph import report_graph

    report_graph(settings).check_rerun(names)
    return tuple(names)
