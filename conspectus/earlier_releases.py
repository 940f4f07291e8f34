"""What the stores, editions and results of earlier releases lack or spell differently, and how that is read.

Their files are never rewritten. `tests/upgrade` opens what two releases wrote.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import polars as pl

T = TypeVar("T", bound=Hashable)

MODEL_KEYED_BY_NAME = ("en_core_web_sm-3.8.0", "27649bd0e680285e")
"""Keys hold this model without its identity, or the names in every stored article would be found again."""
SETTINGS_LEFT_OUT_OF_KEYS = (("language", None), ("language", "en"), ("recognizer", None))
"""For the same reason, a key does not say that its text is English."""

UNTALLIED_NAMES = "memory_candidates"
"""An edition handed on its articles' possible names in this table, with their surnames still to be resolved."""

UNLISTED_JADS_FILES = (
    "mixtures/",
    "models/",
    "results.html",
    *(f"{name}.parquet" for name in ("scores", "summary", "outputs")),
)
UNLISTED_JADS_SHEETS = ("sheet.csv", "sheet-key.csv")

_DEFAULTS_BEFORE: dict[str, dict[str, object]] = {
    "storylines": {"topics.k": 9, "stories.days": 14, "titles.headline": "cut"},
    "language": {"filter.english_only": True},
}
"""What a run did where the user chose nothing, by the setting that it did not have yet."""


def former_defaults(settings: Mapping[str, Any]) -> dict[str, object]:
    """The defaults that have changed since a run recorded these settings."""
    lacking = (defaults for later, defaults in _DEFAULTS_BEFORE.items() if later not in settings)
    return {name: value for defaults in lacking for name, value in defaults.items()}


def language_of(record: Mapping[str, Any]) -> str:
    """That of a report, from its run.json or its settings. One that names none is English."""
    return record.get("language") or "en"


def timezone_of(record: Mapping[str, Any]) -> str:
    """That of an edition's days, from its run.json. One that names none has them in UTC."""
    return record["settings"]["selection"].get("timezone") or "UTC"


def query_of(selection: Mapping[str, Any]) -> str:
    """The first release had no such setting."""
    return selection.get("query", "")


def sections_for_news(report: Mapping[str, Any]) -> list[str]:
    """An edition that recorded no `news` is described by the headings of its leading sections."""
    return [] if "news" in report else [part["title"] for part in report["outline"] if part["depth"] == 0][:3]


def allowed_selections(of_editions: Sequence[T]) -> list[T]:
    """What a series that recorded no selection may go on with, given those of its editions, newest first.

    Where they differ, the newest is either a change of mind or a stray run, so the commonest is allowed too.
    """
    return [Counter(of_editions).most_common(1)[0][0], of_editions[0]] if of_editions else []


def names_recipients(record: Mapping[str, Any]) -> bool:
    """Whether a run.json or sweep.json holds the e-mail's settings, which readers must not see."""
    return "mail" in record.get("settings", {}).get("nightly", {})


def is_unlisted_jads_run(record: Mapping[str, Any]) -> bool:
    """Whether this is the run.json of a JADS run that wrote the `UNLISTED_JADS_*` without listing them."""
    return "libraries" in record and "files" not in record


def table_fingerprints(files: Mapping[str, str]) -> set[str]:
    """Keys named a table that a stage reads by the checksum of its file, and not by its artifact."""
    return set(files.values())


def lacks_fingerprints(revisions: "pl.DataFrame") -> bool:
    """Whether a catalogue entry is from before its records were fingerprinted, so that its shards must be."""
    return revisions["origin"].is_null().all()


def lacks_offsets(shard: "pl.DataFrame") -> bool:
    """Whether a shard is from before its times kept their zones."""
    return "offset" not in shard.columns


def are_keyword_lists(headings: "pl.DataFrame") -> bool:
    """Whether an edition headed its sections by lists of keywords, which are not carried on."""
    return "kind" not in headings.columns


def turnover_of(topics: "pl.DataFrame") -> float:
    """Topics that do not say how many articles have changed since they were checked are due for a check."""
    return topics["turnover"][0] if "turnover" in topics.columns else 1


def unchanged_ids(previous: Callable[[str], "pl.DataFrame | None"]) -> dict[str, str]:
    """An edition with no `memory_ids` showed the stages' own ids."""
    tables = (previous(f"memory_{name}_members") for name in ("story", "storyline", "topic"))
    columns = (column for table in tables if table is not None for column in table.drop("record"))
    return {key: key for column in columns for key in column.drop_nulls().unique()}
