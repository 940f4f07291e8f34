"""A report's sections: a paper's desks, or the topics where K is given or no desks suit the corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import count

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from conspectus.analysis.headings.desks import (
    adopted,
    are_apt,
    carried_on,
    gathered,
    plain_desks,
    suited_desks,
    widened,
)
from conspectus.analysis.headings.desks_affinity import affinities, home_of, settings_of, subject_scores
from conspectus.analysis.headings.desks_list import desks, heading
from conspectus.analysis.storylines.placement import counts, nearest_sections, place, settled
from conspectus.analysis.tables import Previous
from conspectus.analysis.topics.bags import membership
from conspectus.analysis.topics.keywords import Profile, Profiler
from conspectus.analysis.topics.stored_bags import StoredBags
from conspectus.engine.memo import Memo
from conspectus.languages.language import Language
from conspectus.models.encoder import sentence_vectors

_MEMORY = pl.Schema(
    {
        "id": pl.String(),
        "desk": pl.String(),
        "home": pl.String(),
        "by_desk": pl.Boolean(),
        "issued": pl.Int64(),
    }
)


@dataclass(frozen=True)
class Articles:
    """Each article's storyline (-1 if unrelated), topic, section in the last edition, and subject vector."""

    storylines: np.ndarray
    topics: pl.Series
    earlier: pl.Series
    profiler: Profiler
    known: dict[int, Profile] = field(default_factory=dict)
    """The profiles of the storylines that have the same articles as in the last edition."""

    @cached_property
    def sums(self) -> csr_array:
        """Of each storyline's vectors."""
        return membership(self.storylines) @ self.profiler.vectors

    @cached_property
    def words(self) -> list[Profile]:
        return self.profiler.profiles(self.storylines, self.sums, self.known)

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.storylines[self.storylines >= 0])


@dataclass(frozen=True)
class Layout:
    """What an edition remembers of its sections."""

    desks: dict[str, str | None]
    """Each section's desk, if it is one."""
    home: str | None = None
    by_desk: bool = False
    """Whether storylines are placed by desk. If not, the sections are topics and have their ids."""
    issued: int = 0


@dataclass(frozen=True)
class Placed:
    storylines: np.ndarray
    sections: pl.Series
    layout: Layout

    @property
    def desks(self) -> dict[str, str]:
        """The heading of each section that is a desk."""
        return {key: heading(desk, self.layout.home) for key, desk in self.layout.desks.items() if desk}

    @property
    def memory(self) -> pl.DataFrame:
        own = self.layout
        rows = [(key, desk, own.home, own.by_desk, own.issued) for key, desk in sorted(own.desks.items())]
        return pl.DataFrame(rows, _MEMORY, orient="row")


def in_sections(
    articles: Articles,
    stored: StoredBags,
    previous: Previous,
    k: int | None,
    model: str,
    memo: Memo,
    language: Language,
) -> Placed:
    last = _recalled(previous)
    if not language.fitted_words or articles.storylines.max() < 0:
        return _by_topic(articles, last, every_topic=k is not None)
    shares, home = _shares(articles, stored, last.home, model, memo)
    if k is not None:
        placed = _by_topic(articles, last, every_topic=True)
        named = _plainly(placed, articles.storylines, shares, last)
        return replace(placed, layout=replace(placed.layout, desks=named, home=home))
    if last.by_desk or are_apt(shares, articles.sizes, suited_desks(shares, articles.sizes)):
        return by_desk(articles, last, shares, home)
    return _by_topic(articles, last, every_topic=False)


def numbered(names: pl.Series, known: Sequence[str]) -> np.ndarray:
    """Each name's place among the known ones, or -1."""
    places = {name: place for place, name in enumerate(known)}
    return np.array([places.get(name, -1) for name in names.to_list()])


def _recalled(previous: Previous) -> Layout:
    table, topics = previous("memory_sections"), previous("memory_topics")
    if table is None:  # a first edition, or one whose sections were its topics
        return Layout({}, issued=0 if topics is None else topics["issued"][0])
    known = {key: desk if desk in desks() else None for key, desk in table.select("id", "desk").rows()}
    return Layout(known, *table.select("home", "by_desk", "issued").row(0))


def _shares(
    articles: Articles, stored: StoredBags, home: str | None, model: str, memo: Memo
) -> tuple[np.ndarray, str | None]:
    """Each storyline's share in each desk, and the country that the corpus reports from."""
    words, ids = articles.words, articles.topics.unique().sort().to_list()
    spelling = stored.spellings([stem for own in words for stem in own])
    scores = subject_scores(
        words,
        spelling,
        counts(articles.storylines, numbered(articles.topics, ids), len(ids)),
        model,
        partial(_encoded, memo, model),
    )
    settings = settings_of(articles.sums, articles.profiler.stems) / articles.sizes[:, None]
    home = home_of(scores, settings, articles.sizes, home)
    return affinities(scores, settings, articles.sizes, home), home


def _encoded(memo: Memo, model: str, texts: Sequence[str]) -> np.ndarray:
    """The desks' subjects and most storylines' keywords were the last night's too."""
    vectors = {text: np.frombuffer(kept, "<f4") for text in texts if (kept := memo.recall(text))}
    new = [text for text in dict.fromkeys(texts) if text not in vectors]
    for text, vector in zip(new, sentence_vectors(new, model) if new else (), strict=True):
        vectors[text] = vector.astype("<f4")
        memo.keep(text, vectors[text].tobytes())
    return np.array([vectors[text] for text in texts])


def _by_topic(articles: Articles, last: Layout, *, every_topic: bool) -> Placed:
    ids = articles.topics.unique().sort().to_list()
    earlier = numbered(articles.earlier, [] if last.by_desk else ids)
    storylines, homes = place(
        articles.storylines, numbered(articles.topics, ids), earlier, every_topic=every_topic
    )
    found = pl.Series(ids).gather(homes)
    issued = max(last.issued, *(int(key.removeprefix("t")) for key in ids))
    return Placed(storylines, found, Layout(dict.fromkeys(found.unique()), issued=issued))


def _plainly(
    placed: Placed, storylines: np.ndarray, shares: np.ndarray, last: Layout
) -> dict[str, str | None]:
    """Each section's desk, if it plainly is one."""
    ids = sorted(placed.layout.desks)
    known = {at: desk for at, key in enumerate(ids) if not last.by_desk and (desk := last.desks.get(key))}
    plain = plain_desks(shares, counts(storylines, numbered(placed.sections, ids), len(ids)), known)
    return {key: plain.get(at) for at, key in enumerate(ids)}


def by_desk(articles: Articles, last: Layout, shares: np.ndarray, home: str | None) -> Placed:
    """Where the last edition's sections were topics, each becomes the desk of much of it."""
    held = last.desks or dict.fromkeys(articles.earlier.drop_nulls().unique().sort())
    earlier = numbered(articles.earlier, list(held))
    before = counts(articles.storylines, earlier, len(held))
    if not last.by_desk:
        heirs = adopted(shares, articles.sizes, before)
        held = {key: heirs.get(at) for at, key in enumerate(held)}
    held = widened(shares, articles.sizes, held)
    standing = [desk for desk in held.values() if desk]
    names = carried_on(shares, articles.sizes, before.sum(axis=1) * last.by_desk, standing)
    columns = [*held.values(), *names[len(standing) :]]
    suits = np.zeros((len(shares), len(columns)))
    suits[:, [columns.index(name) for name in names]] = gathered(shares, names) * articles.sizes[:, None]
    # An edition of an earlier release has no layout. Its storylines go to their desks at once.
    before = np.pad(before, ((0, 0), (0, len(columns) - len(held)))) * bool(last.desks)
    homes = settled(suits, before)
    found = nearest_sections(articles.storylines, homes, earlier, articles.profiler.vectors, articles.sums)
    sizes, earlier_ids, numbers = np.bincount(found), dict(enumerate(held)), count(last.issued + 1)
    used = [at for at in np.argsort(-sizes, kind="stable").tolist() if sizes[at]]
    ids = {at: earlier_ids.get(at) or f"t{next(numbers)}" for at in used}
    layout = Layout({key: columns[at] for at, key in ids.items()}, home, True, next(numbers) - 1)
    return Placed(articles.storylines, pl.Series([ids[at] for at in found]), layout)
