"""Whether an edition was made from these articles and settings, whatever the editions and days around it hold."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

import polars as pl
from pydantic import BaseModel

from conspectus.earlier_releases import former_defaults
from conspectus.settings import Settings
from conspectus.settings.load import described_fields
from conspectus.store.artifact import Ref, fingerprint

_UNUSED = ("nightly", "collect", "strict", "sweep", "ask", "compare")
_BOUNDS = {"selection.timezone", "selection.after"}
"""These show in which articles an edition has."""
_OF_THE_SERVER = {"assistant.url", "assistant.block", "assistant.timeout", "assistant.at_once"}


def basis(selection: Ref, settings: Mapping[str, Any]) -> str:
    """The fingerprint of the select stage's artifact, and of the settings as run.json has them."""
    return fingerprint(
        [selection.files, {name: value for name, value in settings.items() if name not in _UNUSED}]
    )


def same_articles(selection: pl.DataFrame, remembered: pl.DataFrame) -> bool:
    """Whether an edition's `memory_articles` are the selected ones.

    The basis alone cannot deny it, since a table's bytes change with the version of Polars.
    """
    cleaned = dict.fromkeys(("reported", "rejected", "duplicate"), "selected")
    columns = "record", "id", pl.col("status").replace(cleaned)
    return selection.select(columns).sort("id").equals(remembered.select(columns).sort("id"))


def same_settings(recorded: Mapping[str, Any], settings: Settings) -> bool:
    """But for the language, which is the series' own whether or not a run had to be told it."""
    changed = changed_settings(recorded, settings).keys() - _BOUNDS - _OF_THE_SERVER
    return all(name.partition(".")[0] in (*_UNUSED, "language") for name in changed)


def same_assistance(report: Mapping[str, Any], settings: Settings) -> bool:
    """Whether an assistant took part if one is named now, and its server left nothing unanswered."""
    if "assistant" not in report:
        return not settings.assistant.enabled
    return settings.assistant.enabled and "unanswered" not in report["assistant"]["fell_back"]


def changed_settings(recorded: Mapping[str, Any], settings: BaseModel) -> dict[str, tuple[Any, Any]]:
    """The old and new value of each setting that the user has changed since a run. An upgrade changes none.

    So a setting that came later agrees while it has its default, and a former default agrees with today's.
    """
    now, defaults = settings.model_dump(mode="json"), type(settings)().model_dump(mode="json")
    former = former_defaults(recorded)
    changed = {}
    for name, _ in described_fields(type(settings)):
        new, default = _value(now, name), _value(defaults, name)
        try:
            old = _value(recorded, name)
        except KeyError:
            old = former.get(name, default)
        if new != old and (old, new) != (former.get(name, default), default):
            changed[name] = old, new
    return changed


def _value(settings: Mapping[str, Any], name: str) -> Any:
    return reduce(lambda section, key: section[key], name.split("."), settings)
