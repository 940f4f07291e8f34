"""Settings of the entities stage."""

from pydantic import Field

from conspectus.settings.section import Section


class Entities(Section):
    """People, organizations and places."""

    track: list[str] = Field([], description="Names to chart beside the most frequent ones.")
