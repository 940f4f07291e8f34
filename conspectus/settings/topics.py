"""Settings of the topics and stories stages."""

from pydantic import Field

from conspectus.settings.section import Section


class Topics(Section):
    """How articles are clustered into sections."""

    k: int = Field(9, ge=1, le=200, description="K: number of top-level topics.")


class Stories(Section):
    """How the articles on one event are grouped."""
