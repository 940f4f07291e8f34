"""Settings of the summarize and digest stages."""

from pydantic import Field

from conspectus.settings.section import Section


class Summarize(Section):
    """Semantic WordRank, the summary of each article."""

    ratio: float = Field(0.2, gt=0, le=1, description="λ: length of a summary as a share of its article.")


class Digest(Section):
    """G-FLOW, the text of each section."""
