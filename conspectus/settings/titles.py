"""Settings of the titles stage."""

from conspectus.settings.section import Section


class Titles(Section):
    """DTATG headlines and section headings."""
