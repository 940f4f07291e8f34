"""Settings of the readers."""

from pydantic import Field

from conspectus.settings.section import Section


class Columns(Section):
    """Which column of a table holds which field. Usual names are found without being set."""

    text: str | None = Field(None, description="Column that holds the text.")


class Reading(Section):
    """How files are read."""
