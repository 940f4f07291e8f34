"""Which of a storyline's stories are told, and in which sentences."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

import numpy as np
import polars as pl

from conspectus.analysis.storylines.plan import Room
from conspectus.analysis.telling.appraisal import Appraisal
from conspectus.analysis.telling.dossier import Dossier
from conspectus.analysis.telling.quoting import Quoter, repeats
from conspectus.annotate.mentions.short_forms import introduced_names

Role = Literal["main", "outcome"]
_TRIED, _RESERVES = 12, 8
"""The sentences of a story, and the stories of a storyline beyond its room, that are looked at."""
_NEED, _PREVIEW, _REMARK = 1.0, 2.0, 0.8
"""What a sentence's score loses for a name or phrase that it does not explain, for looking ahead, and for a remark."""
_SAME, _SAME_THAT_DAY, _ADDS = 0.65, 0.4, 0.45
"""Sentences that share this much tell one event; a further sentence must share less than the last."""
_MAINS, _NO_EVENT = 3, 0.25
"""Among so many leading stories, one that is a remark or a plan counts for less as the main one."""
_FEW = 3
_LESSER = 4.5
"""A story with this much less merit than the main one is no outcome, however late."""
_LATENESS = 7
"""What the last day of a storyline's coverage adds to a story's merit as the outcome, against the first."""


@dataclass
class Entry:
    """A story as it is told."""

    story: str
    sentences: list[int]
    """Rows of the dossier's sentences."""
    day: int | None
    share: float
    """Its part of the storyline's news."""
    articles: int
    role: Role | None = None


class Story(NamedTuple):
    """What the telling needs of a row of the stories stage."""

    articles: int
    recalled: int
    """The later articles that recall it, if it has none of its own."""
    new: bool
    kept: bool
    """Whether it is the last that the previous edition told of its storyline."""
    changed: bool
    today: int | None
    """Its place among the stories of the edition's own day."""
    floor: int | None
    """The earliest day under which it may be told."""

    @property
    def is_owed(self) -> bool:
        """Whether an edition must tell it."""
        return self.new or self.kept or self.today is not None


@dataclass
class Teller:
    dossier: Dossier
    appraisal: Appraisal
    quoter: Quoter
    stories: Mapping[str, Story]
    earlier_words: Mapping[str, Sequence[int]]
    """The sentences in which the previous edition told a story that has had no article since."""
    whole_days: bool = False
    told: list[Entry] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._pools = self.appraisal.entries.group_by("story").agg("sentence", "score")
        self._pool_rows = {story: row for row, story in enumerate(self._pools["story"].to_list())}
        self._days = self.dossier.sentences["day"].to_list()
        self._fresh = self.dossier.articles["fresh"].to_numpy()[self.dossier.owners]
        merits = self.appraisal.stories["merit"].to_numpy()
        odds = np.exp(merits - merits.max(initial=-np.inf))
        self._shares = dict(zip(self.appraisal.stories["story"], odds / odds.sum(), strict=True))

    def tell(self, room: Room) -> list[Entry]:
        """First what an edition owes its reader, then the main story and the outcome, then the others by merit.

        There may be more than the room holds, for the summary to draw on.
        """
        ranked, wanted = list(self._shares), max(room.stories, room.summary + bool(room.summary))
        for story in ranked:
            if self.stories[story].is_owed:
                self._add(story, room)
        for nth, story in enumerate(ranked[: 2 * wanted + _RESERVES]):
            if len(self.told) < wanted or not nth:
                self._add(story, room)
        if not self.told:
            return self._last_resort(ranked)
        main = self._main()
        main.role = "main"
        if room.summary and (outcome := self._outcome(main, room)):
            outcome.role = "outcome"
        return sorted(self.told, key=lambda entry: (not self.stories[entry.story].is_owed, not entry.role))

    def spares(self, seated: Sequence[Entry], room: Room, count: int | None = None) -> list[Entry]:
        """The best stories that could be told in place of these: so many, or else plenty."""
        wanted = len(seated) + (count or max(len(seated), _RESERVES))
        for story in list(self._shares)[: 2 * wanted]:
            if len(self.told) < wanted:
                self._add(story, room)
        return [entry for entry in self.told if entry not in seated][:count]

    def pool(self, story: str) -> list[tuple[int, float]]:
        """The sentences that could tell a story, with their scores, the best first."""
        _, sentences, scores = self._pools.row(self._pool_rows[story])
        return list(zip(sentences, scores, strict=True))

    def _main(self) -> Entry:
        """Telling an event from a remark takes a parse, so a story is asked only if that could decide."""
        best, *rivals = sorted(self.told, key=lambda entry: -entry.share)[:_MAINS]
        rivals = [entry for entry in rivals if entry.share > best.share * _NO_EVENT]
        return next(filter(self._is_event, [best, *rivals]), best) if rivals else best

    def _outcome(self, main: Entry, room: Room) -> Entry | None:
        """A small story can be the outcome only if it reports an event, and not a remark or a plan."""
        for story in takewhile(lambda story: story != main.story, self._endings(main)):
            known = len(self.told)
            entry = self._add(story, room)
            if (
                entry
                and (entry.day or 0) > (main.day or 0)
                and (entry.articles >= _FEW or self._is_event(entry))
            ):
                return entry
            del self.told[known:]
        return None

    def _is_event(self, entry: Entry) -> bool:
        if self.quoter.is_headline(entry.sentences[0]):
            return True
        [syntax] = self.quoter.parses(entry.sentences[:1])
        return syntax.reports_event

    def _endings(self, main: Entry) -> Iterator[str]:
        """The stories that could say how things stand, the best first: late ones of some merit, or else `main`."""
        dated = self.appraisal.stories.drop_nulls("day")
        dated = dated.filter(pl.col("merit") >= pl.col("merit").max() - _LESSER)
        days = np.sort(self.dossier.articles["day"].drop_nulls().to_numpy())
        if main.day is None or dated.is_empty() or not len(days):
            return
        own, start = dated["day"].to_numpy(), days[len(days) // 10]
        late = (
            np.searchsorted(days, own, "right") / len(days)
            + ((own - start) / max(days[-1] - start, 1)).clip(0)
        ) / 2
        ranked = dated.with_columns(pl.col("merit") + _LATENESS * late).sort(
            "merit", descending=True, maintain_order=True
        )
        yield from ranked.filter((pl.col("day") > main.day) | (pl.col("story") == main.story))["story"][
            :_RESERVES
        ]

    def _add(self, story: str, room: Room) -> Entry | None:
        """The story's entry, unless it has no sentence fit to open with that says something new."""
        if known := next((entry for entry in self.told if entry.story == story), None):
            return known
        used = {sentence for entry in self.told for sentence in entry.sentences}
        sentences = list(self.earlier_words.get(story, ()))
        if not sentences or used.intersection(sentences):
            if (first := self._opener(story, used)) is None:
                return None
            length = max(room.sentences, 1 + (self.stories[story].today is not None))
            sentences = self._continued(story, first, used, length)
        return self._enter(story, sentences)

    def _enter(self, story: str, sentences: list[int]) -> Entry:
        articles = self.stories[story].articles or self.stories[story].recalled
        self.told.append(Entry(story, sentences, self._day_of(sentences[0]), self._shares[story], articles))
        return self.told[-1]

    def _day_of(self, opener: int) -> int | None:
        """A lead that names an earlier day only for a lesser clause tells the news of its article's own day."""
        day: int | None = self._days[opener]
        published: int | None = self.dossier.sentences["published"][opener]
        if (
            self.whole_days
            or day is None
            or published is None
            or published - day < 2
            or self.quoter(opener).position
        ):
            return day
        return published if self.quoter.dates_another(opener) else day

    def _opener(self, story: str, used: Container[int]) -> int | None:
        pool = [(sentence, score) for sentence, score in self.pool(story) if sentence not in used]
        if self.stories[story].today is not None:
            pool = [pair for pair in pool if self._fresh[pair[0]]]
        if (floor := self.stories[story].floor) is not None:
            pool = [pair for pair in pool if (self._days[pair[0]] or 0) >= floor] or pool
        best, best_score, cues = None, -np.inf, self.dossier.language.cues
        # With no other articles to show what the news is, only the title does.
        alone = 0 < self.stories[story].articles < _FEW and not self.whole_days
        for sentence, score in pool[:_TRIED]:
            if score <= best_score:
                break
            candidate = self.quoter(sentence)
            score -= _NEED * len(candidate.needs)
            if candidate.flawed or candidate.needs.previous or score <= best_score:
                continue
            if alone and not self.quoter.is_borne_out(sentence):
                continue
            if self._is_told(sentence):
                if best is None and not self.whole_days and not self.stories[story].is_owed:
                    return None  # the best that it has to say is said
                continue
            if candidate.position or any(
                cue.search(candidate.text) for cue in (cues.forward, cues.attributed)
            ):
                score += _NEED * len(candidate.needs) - self._loss(sentence)
            if score > best_score:
                best, best_score = sentence, score
        return best

    def _loss(self, sentence: int) -> float:
        """What a sentence's score loses once it is parsed. Its story must be of the day under which it stands."""
        if self.quoter.is_headline(sentence):
            return 0
        [syntax], candidate = self.quoter.parses([sentence]), self.quoter(sentence)
        own_day = self.dossier.articles["day"][candidate.source]
        if not self.quoter.reads_well(sentence) or (syntax.dates_another and self._days[sentence] != own_day):
            return np.inf
        unexplained = _NEED * (len(candidate.needs) + len(candidate.needs.nouns))
        # Journalists' timelines often give an announcement or a remark as a day's news.
        ahead = _PREVIEW * (syntax.tense == "future")
        return (unexplained + ahead) / 3 if self.whole_days else unexplained + ahead + _REMARK * syntax.saying

    def _is_told(self, sentence: int) -> bool:
        """A day later, much the same words may tell the outcome."""
        candidate, day = self.quoter(sentence), self._days[sentence]
        return any(
            repeats(candidate, self.quoter(entry.sentences[0]))
            >= (_SAME_THAT_DAY if entry.day == day is not None else _SAME)
            for entry in self.told
            if day is None or entry.day is None or abs(entry.day - day) <= 3
        )

    def _continued(self, story: str, first: int, used: Container[int], length: int) -> list[int]:
        """The opener, and the best sentences that add to it. Another outlet's come first."""
        chosen = [first]
        if length == 1 or self.quoter.is_headline(first):  # headlines do not run on as a paragraph
            return chosen
        outlet = self.quoter.sources[self.quoter(first).source].outlet
        pool = [sentence for sentence, _ in self.pool(story) if sentence not in used][: 2 * _TRIED]
        pool.sort(key=lambda sentence: self.quoter.sources[self.dossier.owners[sentence]].outlet == outlet)
        for sentence in [*pool, first + 1]:
            if len(chosen) < length and sentence not in chosen and sentence not in used:
                chosen += [sentence] * (sentence < len(self._days) and self._follows(sentence, chosen))
        return chosen

    def _follows(self, sentence: int, chosen: Sequence[int]) -> bool:
        candidate, before = self.quoter(sentence), [self.quoter(one) for one in chosen]
        adjacent = sentence == chosen[-1] + 1 and candidate.source == before[-1].source
        shared = [repeats(candidate, one) for one in before]
        needs, said = candidate.needs, {stem for one in before for stem in one.stems}
        explained = (
            needs.names <= introduced_names(" ".join(one.text for one in before), self.dossier.language)
            and needs.nouns <= said
        )
        # In a story, another article's lead only tells the same again, in whatever words.
        tied = self.whole_days or (self.dossier.language.in_full and shared[0] > 0 and candidate.position > 0)
        if candidate.flawed or max(shared) >= _ADDS or self._days[sentence] != self._days[chosen[0]]:
            return False
        if adjacent:
            return needs.names <= introduced_names(
                " ".join(one.text for one in before), self.dossier.language
            )
        backwards = any(
            one.source == candidate.source and one.position > candidate.position for one in before
        )
        stands = tied and explained and not needs.previous and not backwards
        if not stands or not self.quoter.reads_well(sentence):
            return False
        return (
            self.quoter.parses([sentence])[0].tense != "future" and self.quoter(sentence).needs.nouns <= said
        )

    def _last_resort(self, ranked: Sequence[str]) -> list[Entry]:
        """A flawed sentence is better than a storyline that says nothing."""
        for story in ranked[:1]:
            pool = [sentence for sentence, _ in self.pool(story)[:_TRIED]]
            least = min(
                pool, key=lambda sentence: self.quoter(sentence).flawed + len(self.quoter(sentence).needs)
            )
            self._enter(story, [least]).role = "main"
        return self.told
