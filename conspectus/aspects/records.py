"""An aspect, as aspects.json has it."""

from typing import Literal, NotRequired, TypedDict

from conspectus.aspects.breakdown import Cell


class Quote(TypedDict):
    text: str
    member: str
    """The id of the text that it is from."""
    nearest: int
    """How many texts are nearer to it than to the other quotes."""


class Aspect(TypedDict):
    id: str
    title: str
    heading_kind: NotRequired[Literal["assistant"]]
    summary: str
    size: int
    share: float
    keywords: list[str]
    quotes: list[Quote]
    unsupported: list[str]
    related: list[str]
    other: bool
    members: list[str]
    breakdown: NotRequired[list[Cell]]
