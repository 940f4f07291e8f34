"""When an edition may tell a storyline as the previous one did, without reading its articles.

It may while the storyline has no new article, has lost nothing that it quotes, and has not shrunk far or for long.
What is handed on holds offsets and checksums, and no words.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import polars as pl
from pydantic import TypeAdapter

from conspectus.analysis.corpus import Corpus
from conspectus.analysis.storylines.plan import Room
from conspectus.analysis.telling.request import Request
from conspectus.analysis.telling.told import Place, StorySentence, Told
from conspectus.engine.memo import Memo
from conspectus.store.artifact import fingerprint

TURNOVER = 0.1
"""A storyline is read again once this share of its articles has gone, or moved in from others."""
LONGEST_WAIT = 4
"""A smaller loss is passed over by at most so many editions."""
_RESERVES = 2
"""The stories that are prepared beyond those told, for a night with more room."""
_SHORT = 8
"""So many characters of a hash tell the articles of one storyline apart, or a sentence from a changed one."""


@dataclass(frozen=True)
class _Kept:
    """What an edition hands on of one storyline."""

    told: Told
    """Its `spare` has the reserves. A place has a checksum for its text, and no id."""
    room: Room
    stories: dict[str, str]
    """The `signature` of each story that it has words for."""
    size: int
    """How many articles the storyline had when it was read."""
    articles: list[str]
    """Those of them that it still has."""
    waited: int = 0


_KEPT = TypeAdapter(_Kept)


@dataclass(frozen=True)
class _Storyline:
    """As it stands in this edition."""

    room: Room
    stories: pl.DataFrame
    members: pl.DataFrame

    @cached_property
    def ids(self) -> dict[str, str]:
        return dict(self.members["record", "id"].rows())

    @cached_property
    def articles(self) -> set[str]:
        return {record[:_SHORT] for record in self.ids}

    @cached_property
    def owed(self) -> set[str]:
        return {story for story, owed in self.stories["story", "owed"].rows() if owed}

    @property
    def has_news(self) -> bool:
        """One new article is enough: it may be the affair's outcome, or outdate a figure."""
        return bool((self.stories["news"] | self.stories["changed"]).any())

    def signature(self, story: str) -> str:
        """It changes with the story's articles and their days. One that is only recalled has just its day."""
        articles = sorted(self._members.get(story, []))
        return fingerprint(articles if articles else self._days.get(story, "gone"))[:_SHORT]

    @cached_property
    def _days(self) -> dict[str, int | None]:
        return dict(self.stories["story", "day"].rows())

    @cached_property
    def _members(self) -> dict[str, list[tuple[str, int | None]]]:
        return self.members["story", "record", "day"].rows_by_key("story")


class Carrier:
    """Takes over what the previous edition told of these storylines, and hands on what this one tells."""

    def __init__(self, memo: Memo, corpus: Corpus, rooms: Mapping[str, Room]) -> None:
        news = pl.col("new") | pl.col("today").is_not_null()
        stories = corpus.stories.filter(pl.col("storyline").is_in(list(rooms)))
        stories = stories.with_columns(news=news, owed=news | pl.col("kept"))
        members = corpus.members.join(stories["story", "storyline"], on="story").partition_by(
            "storyline", as_dict=True
        )
        self._memo, self._corpus = memo, corpus
        self._now = {
            str(key[0]): _Storyline(rooms[str(key[0])], own, members[key])
            for key, own in stories.partition_by("storyline", as_dict=True).items()
        }
        self._before = {name: _KEPT.validate_json(kept) for name in rooms if (kept := memo.recall(name))}

    def carried(self) -> dict[str, Told]:
        """The storylines that need not be read."""
        sound = {
            name: kept for name, one in self._before.items() if (kept := _carried_on(one, self._now[name]))
        }
        records = sorted({place.record for kept in sound.values() for place in kept.told.places()})
        texts = dict(self._corpus.texts(pl.Series(records))["record", "text"].rows()) if records else {}
        carried = {}
        for name, kept in sound.items():
            if told := self._in_words(kept.told, self._now[name].ids, texts):
                carried[name] = told
                self._memo.keep(name, _KEPT.dump_json(kept))
        return carried

    def with_reserves(self, request: Request) -> Request:
        now = self._now[request.storyline]
        # Today's news holds its seat for one edition alone.
        return replace(request, reserves=_RESERVES + int(now.stories["news"].sum()))

    def hand_on(self, storyline: str, told: Told) -> None:
        now, spare = self._now[storyline], told.spare or Told(0)
        stories = {one.story: now.signature(one.story) for one in (*told.sentences, *spare.sentences)}
        told = replace(told.with_places(_without_words), read=0, spare=spare.with_places(_without_words))
        kept = _Kept(told, now.room, stories, len(now.articles), sorted(now.articles))
        self._memo.keep(storyline, _KEPT.dump_json(kept))

    def _in_words(self, told: Told, ids: Mapping[str, str], texts: Mapping[str, str]) -> Told | None:
        """None if an article is now cleaned otherwise, or a sentence has turned out to be site text."""
        for place in told.places():
            text, span = texts[place.record], (place.start, place.end)
            if _checksum(text[slice(*span)]) != place.text or self._corpus.mask.apply(text, span) != span:
                return None
        return replace(told, spare=None).with_places(
            lambda place: place._replace(
                id=ids[place.record], text=texts[place.record][place.start : place.end]
            )
        )


def _carried_on(before: _Kept, now: _Storyline) -> _Kept | None:
    still = [article for article in before.articles if article in now.articles]
    turnover = max(len(now.articles), before.size) - len(still)
    waited = before.waited + (turnover > 0)
    if now.has_news or turnover >= TURNOVER * before.size or waited > LONGEST_WAIT:
        return None
    if replace(before.room, stories=now.room.stories) != now.room or not (told := _reseated(before, now)):
        return None
    assert told.spare
    stories = {one.story: before.stories[one.story] for one in (*told.sentences, *told.spare.sentences)}
    return _Kept(told, now.room, stories, before.size, still, waited)


def _reseated(before: _Kept, now: _Storyline) -> Told | None:
    """The same words in this edition's room. None if any have lost their ground, or they do not fill it."""
    told, spare = before.told, before.told.spare or Told(0)
    sentences = [*told.sentences, *spare.sentences]
    spoilt = {story for story, signature in before.stories.items() if now.signature(story) != signature}
    spoilt |= {one.story for one in sentences if one.place.record not in now.ids}
    grounds = [*told.recallers, *(place.record for _, place in told.summaries)]
    if any(one.story in spoilt for one in told.sentences) or not all(record in now.ids for record in grounds):
        return None
    recalled = {one.story for one in told.recalled}
    ranked = sorted(
        (one for one in sentences if one.story not in spoilt | recalled),
        key=lambda one: (one.story not in now.owed, not one.role, -one.gain),
    )
    roles, seats = {one.story: one.role for one in ranked}, now.room.stories - len(recalled)
    unfilled = len(roles) < seats and now.room.stories > before.room.stories
    if unfilled or not now.owed <= roles.keys() or len(recalled) > (now.room.stories + 1) // 2:
        return None
    seated = {story for at, story in enumerate(roles) if at < seats or roles[story] or story in now.owed}
    leads = [lead for lead in (*told.leads, *spare.leads) if lead[1].record in now.ids]

    def of(stories: set[str], undated: Sequence[StorySentence] = ()) -> Told:
        own = [one for one in ranked if one.story in stories]
        return Told(0, [*own, *undated], [lead for lead in leads if lead[0] in stories])

    return replace(
        of(seated, [one for one in told.sentences if one.story in recalled]),
        summaries=told.summaries,
        recalled=told.recalled,
        recallers=told.recallers,
        spare=of(roles.keys() - seated),
    )


def _without_words(place: Place) -> Place:
    return place._replace(id="", text=_checksum(place.text))


def _checksum(text: str) -> str:
    return fingerprint(text)[:_SHORT]
