"""Settings of `conspectus aspects`."""

from typing import Literal

from pydantic import Field

from conspectus.settings.assistant import Assistant
from conspectus.settings.group import SettingsGroup
from conspectus.settings.models import PINNED_SPACY_MODEL
from conspectus.settings.reading import Columns, Reading

MOST_ASPECTS = 500


class SurveyReading(Reading):
    """How files are read. In a survey, the text column is often headed by the question."""

    guess_text_column: bool = Field(True, description=Reading.model_fields["guess_text_column"].description)
    date_order: Literal["auto", "day-first", "month-first"] = Field(
        "auto",
        description="How to read dates such as 03/04/2024. Only `breakdown.by` uses them, if no other date settles it.",
    )

    def of_texts(self) -> Reading:
        """For reading the texts, where a date in doubt is no reason to refuse a file."""
        return self.model_copy(update={"date_order": "day-first"}) if self.date_order == "auto" else self


class Grouping(SettingsGroup):
    """How texts are grouped into aspects."""

    k: int | None = Field(
        None, ge=1, le=MOST_ASPECTS, description="Number of aspects. Found from the texts if left out."
    )
    most: int = Field(150, ge=1, le=MOST_ASPECTS, description="Most aspects to find when `k` is left out.")
    detail: float = Field(
        0.16,
        gt=0,
        lt=1,
        description="Share of an aspect's links that may lead out of it. More gives finer aspects.",
    )
    sample: int = Field(
        4000,
        ge=MOST_ASPECTS,
        le=10_000,
        description="Most distinct texts that are clustered. Any others join the aspect of their nearest "
        "neighbours.",
    )


class Summary(SettingsGroup):
    """How each aspect is summarized when no JADS model is given."""

    method: Literal["extractive", "abstractive"] = Field(
        "extractive", description="Quote typical texts, or have `models.summarizer` write the summary."
    )
    words: int = Field(50, ge=10, le=300, description="Longest summary, in words.")
    beams: int = Field(1, ge=1, le=8, description="Beams of an abstractive summary; 1 is greedy decoding.")
    batch: int = Field(
        8, ge=1, le=256, description="Sequences decoded at once. More is faster; each takes up to 150 MB."
    )


class AspectModels(SettingsGroup):
    """Pretrained models: each a folder or hub repository, downloaded once."""

    encoder: str = Field(
        "sentence-transformers/all-MiniLM-L6-v2",
        description="Sentence-transformers model that embeds texts. One that is not built like the default "
        "needs the jads extra.",
    )
    summarizer: str = Field("facebook/bart-large-cnn", description="Model that writes abstractive summaries.")
    jads: str | None = Field(
        None, description="Folder of a trained JADS model, which then finds and summarizes the aspects."
    )
    spacy: str = Field(PINNED_SPACY_MODEL, description="spaCy pipeline that parses candidate titles.")


class Breakdown(SettingsGroup):
    """Comparing the aspects between groups of texts."""

    by: str | None = Field(
        None, min_length=1, description="Column whose values make the groups. Dates are grouped by month."
    )


class Page(SettingsGroup):
    """The page of aspects."""

    title: str | None = Field(None, max_length=200, description="Heading of the page.")
    texts: int = Field(
        500, ge=0, le=100_000, description="Most distinct texts listed under an aspect. The table has all."
    )


class AspectSettings(SettingsGroup):
    """Everything that shapes the aspects of a set of texts."""

    common = ("grouping", "breakdown", "page", "summary", "columns")

    seed: int = Field(0, ge=0, lt=2**31, description="Seed of every random choice.")
    strict: bool = Field(False, description="Fail on an unreadable file or record instead of naming it.")
    columns: Columns = Columns()
    reading: SurveyReading = SurveyReading()
    grouping: Grouping = Grouping()
    summary: Summary = Summary()
    breakdown: Breakdown = Breakdown()
    page: Page = Page()
    assistant: Assistant = Assistant()
    models: AspectModels = AspectModels()
