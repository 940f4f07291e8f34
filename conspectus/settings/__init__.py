"""The settings of the report pipeline: one model for the command line, the YAML files and the Prefect UI."""

from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from conspectus.languages import LANGUAGES, code_of, name_of
from conspectus.settings.ask import Ask
from conspectus.settings.assistant import Assistant
from conspectus.settings.cleaning import Dedupe, Filter
from conspectus.settings.collect import Collect
from conspectus.settings.compare import Compare
from conspectus.settings.editions import Nightly
from conspectus.settings.edits import Edits
from conspectus.settings.entities import Entities
from conspectus.settings.group import SettingsGroup
from conspectus.settings.models import Models
from conspectus.settings.outlets import Outlets
from conspectus.settings.quotes import QuoteSettings
from conspectus.settings.reading import Columns, Reading
from conspectus.settings.report import ReportSettings
from conspectus.settings.selection import Selection
from conspectus.settings.summarize import Digest, Summarize
from conspectus.settings.sweep import Sweep
from conspectus.settings.titles import Titles
from conspectus.settings.topics import Stories, Storylines, Timeline, Topics


class Settings(SettingsGroup):
    """Everything that shapes a report."""

    common = ("selection", "report", "topics", "language", "nightly", "edits", "columns")

    seed: int = Field(0, ge=0, lt=2**31, description="Seed of every random choice.")
    strict: bool = Field(False, description="Fail on an unreadable file or record instead of naming it.")
    language: str | None = Field(
        None, description="The report's language, such as de or German. Empty takes that of most articles."
    )
    columns: Columns = Columns()
    reading: Reading = Reading()
    selection: Selection = Selection()
    outlets: Outlets = Outlets()
    filter: Filter = Filter()
    dedupe: Dedupe = Dedupe()
    summarize: Summarize = Summarize()
    topics: Topics = Topics()
    storylines: Storylines = Storylines()
    stories: Stories = Stories()
    timeline: Timeline = Timeline()
    digest: Digest = Digest()
    titles: Titles = Titles()
    entities: Entities = Entities()
    quotes: QuoteSettings = QuoteSettings()
    edits: Edits = Edits()
    report: ReportSettings = ReportSettings()
    nightly: Nightly = Nightly()
    collect: Collect = Collect()
    sweep: Sweep = Sweep()
    ask: Ask = Ask()
    compare: Compare = Compare()
    assistant: Assistant = Assistant()
    models: Models = Models()

    @field_validator("language", mode="before")
    @classmethod
    def _as_code(cls, typed: Any) -> str | None:
        typed = "no" if typed is False else typed  # as YAML reads Norwegian's code
        return None if typed is None or str(typed).strip().lower() in ("", "auto") else code_of(str(typed))

    @model_validator(mode="after")
    def _one_language(self) -> Self:
        if self.filter.english_only and self.language not in (None, "en"):
            name = name_of(str(self.language))
            raise ValueError(
                f"filter.english_only leaves nothing for a report in {name}; drop one of the two"
            )
        return self

    @property
    def asked_language(self) -> str | None:
        return self.language or ("en" if self.filter.english_only else None)

    @property
    def recognizer(self) -> str | None:
        """The pipeline that tags each article's names. None where capitals show them."""
        return self.models.spacy if self.language and not LANGUAGES[self.language].names_by_capitals else None

    def standing(self) -> dict[str, "Settings"]:
        """The settings of each standing query's series. `selection.query` narrows them all."""
        series = {}
        for name, query in self.nightly.queries.items():
            values, shared = self.model_dump(), self.selection.query
            values["nightly"]["queries"] = {}
            values["selection"]["query"] = f"({shared}) and ({query})" if shared else query
            values["report"]["title"] = f"{self.report.title[:130]}: {name}"
            series[name] = Settings.model_validate(values)
        return series

    def as_timeline(self, entries: int | None = None) -> "Settings":
        """The same settings for a timeline, which needs stories, and is titled as one unless it has a title."""
        values = self.model_dump()
        values["timeline"] = {"enabled": True, "entries": entries or self.timeline.entries}
        values["stories"]["enabled"] = True
        if self.report.title == ReportSettings().title:
            values["report"]["title"] = "Timeline"
        return Settings.model_validate(values)
