"""Settings of the assemble and publish stages."""

from pydantic import Field

from conspectus.settings.section import Section


class Report(Section):
    """What the report shows."""

    pages: int = Field(20, ge=1, le=500, description="Most pages of body.")
