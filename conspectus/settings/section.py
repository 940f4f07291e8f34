"""What all groups of settings have in common."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A group of settings. Unknown names are refused, so that a typing mistake is not ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
