"""Settings of the summarize and digest stages."""

from typing import Literal

from pydantic import Field

from conspectus.settings.section import Section


class Summarize(Section):
    """Semantic WordRank, the summary of each article."""

    ratio: float = Field(0.2, gt=0, le=1, description="λ: length of a summary as a share of its article.")
    part_of_speech: bool = Field(
        False, description="Rank only nouns, adjectives and verbs. Tagging makes the stage far slower."
    )
    similarity: float = Field(
        0.5, gt=0, le=1, description="Cosine above which two words are joined by a semantic edge."
    )
    score: Literal["unit", "raw"] = Field(
        "unit", description="A sentence's salience per word (unit) or as it is (raw)."
    )
    lead: float = Field(
        0.5, ge=0, le=5, description="The score of sentence k is divided by k to this power; 0 turns it off."
    )
    diversity: float = Field(
        0.1,
        ge=0,
        le=1,
        description="What a subtopic's sentences lose each time one is taken; at 1, subtopics take turns.",
    )


class Digest(Section):
    """G-FLOW, the text of each section."""
