"""Settings of the filter and dedupe stages."""

from pydantic import Field

from conspectus.settings.section import Section


class Filter(Section):
    """Which articles are set aside."""


class Dedupe(Section):
    """When two articles are copies."""

    threshold: float = Field(
        0.9, gt=0, le=1, description="Share of word 5-grams that two copies have in common."
    )
