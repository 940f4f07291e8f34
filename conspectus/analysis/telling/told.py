"""What is told of a storyline, as rows of the digest stage's tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

import polars as pl


class Place(NamedTuple):
    """A sentence of an article, and the day under which it is told."""

    record: str
    id: str
    day: int | None
    start: int
    end: int
    text: str


class StorySentence(NamedTuple):
    story: str
    place: Place
    gain: float
    role: str | None = None


class RecalledStory(NamedTuple):
    """A story with no article of its own, and the later ones that recall it."""

    story: str
    storyline: str
    recalled: int
    outlets: int
    first: date | None
    last: date | None


@dataclass(frozen=True)
class Told:
    read: int
    """How many articles were read."""
    sentences: Sequence[StorySentence] = ()
    leads: Sequence[tuple[str, Place]] = ()
    """By story: those of the articles whose titles could head it."""
    summaries: Sequence[tuple[str, Place]] = ()
    """By storyline."""
    recalled: Sequence[RecalledStory] = ()
    recallers: Sequence[str] = ()
    """The records of the articles that `recalled` counts."""
    spare: "Told | None" = None
    """Further stories, for the assistant or the next edition. The assistant also gets the summary's rivals."""

    def places(self) -> list[Place]:
        return [one.place for one in self.sentences] + [place for _, place in (*self.leads, *self.summaries)]

    def with_places(self, changed: Callable[[Place], Place]) -> "Told":
        return replace(
            self,
            sentences=[one._replace(place=changed(one.place)) for one in self.sentences],
            leads=[(story, changed(place)) for story, place in self.leads],
            summaries=[(storyline, changed(place)) for storyline, place in self.summaries],
        )


_PLACE = dict(
    zip(Place._fields, (pl.String, pl.String, pl.Int32, pl.Int64, pl.Int64, pl.String), strict=True)
)
_RECALLED = dict(
    zip(RecalledStory._fields, (pl.String, pl.String, pl.Int64, pl.Int64, pl.Date, pl.Date), strict=True)
)


def tables(parts: Sequence[Told]) -> dict[str, pl.DataFrame]:
    sentences = [(story, *place, gain, role) for part in parts for story, place, gain, role in part.sentences]
    leads = [(story, *place) for part in parts for story, place in part.leads]
    summaries = [(storyline, *place) for part in parts for storyline, place in part.summaries]
    recalled = [tuple(story) for part in parts for story in part.recalled]
    return {
        "sentences": pl.DataFrame(
            sentences, {"story": pl.String, **_PLACE, "gain": pl.Float64, "role": pl.String}, orient="row"
        ),
        "leads": pl.DataFrame(leads, {"story": pl.String, **_PLACE}, orient="row"),
        "summaries": pl.DataFrame(summaries, {"storyline": pl.String, **_PLACE}, orient="row"),
        "recalled": pl.DataFrame(recalled, _RECALLED, orient="row"),
    }
