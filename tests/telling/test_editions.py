"""An edition reads a storyline again only if it has news, has lost what it quotes, or has drifted."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from conspectus.analysis.corpus import Corpus
from conspectus.analysis.headlines import outline
from conspectus.analysis.storylines.plan import Room
from conspectus.analysis.telling import group
from conspectus.analysis.telling.carrying import LONGEST_WAIT, Carrier
from conspectus.analysis.telling.group import Group
from conspectus.analysis.telling.told import Place, RecalledStory, StorySentence, Told
from conspectus.engine.memo import Memo
from conspectus.engine.stage import Inputs
from conspectus.languages.english import ENGLISH
from conspectus.pipelines.report import digest
from conspectus.settings import Settings
from conspectus.store.artifact import Job, Output, fingerprint
from conspectus.store.store import Store
from tests import newsroom
from tests.storylines import corpora

SIZE, ROOM = 40, Room(2, 3)


def record(n):
    return fingerprint(n)[:20]


def text(n):
    return f"Ferry number {n} sailed."


def place(n):
    return Place(record(n), f"article-{n}", 5, 0, len(text(n)), text(n))


def sentence(n, role=None):
    return StorySentence(f"s{n}", place(n), 1 / (n + 1), role)


TOLD = Told(
    SIZE,
    [sentence(0, "main"), sentence(1)],
    [("s0", place(0))],
    [("ferries", place(9))],
    spare=Told(0, [sentence(2), sentence(3)], [("s2", place(2))]),
)


class Nights:
    """One storyline, in which article n is story n unless it `joins` another."""

    def __init__(self, store, told=TOLD):
        self.store, self.memory, self.count = store, {}, 0
        self.night().hand_on("ferries", told)

    def night(self, articles=range(SIZE), room=ROOM, *, joins=None, wording=text, site_text=(), **flags):
        members = pl.DataFrame(
            [(record(n), f"article-{n}", f"s{(joins or {}).get(n, n)}", 5) for n in articles],
            ["record", "id", "story", "day"],
            orient="row",
        )
        number = pl.col("story").str.slice(1).cast(int)
        stories = members.unique("story").select(
            "story",
            "day",
            storyline=pl.lit("ferries"),
            rank=number,
            today=None,
            **{flag: number.is_in(flags.get(flag, [])) for flag in ("new", "kept", "changed")},
        )
        texts = pl.DataFrame({"record": members["record"], "text": map(wording, articles)})
        corpus = Corpus(
            None, stories, members, None, lambda _: texts, None, None, frozenset(site_text), ENGLISH
        )
        self.count += 1
        tables = self.memory and self.memory.tables()
        previous = self.store.commit(Job("previous", 1, {"night": [str(self.count)]}), Output(tables=tables))
        self.memory = Memo(Inputs(self.store, {"previous": [previous]}), "telling", self.count)
        return Carrier(self.memory, corpus, {"ferries": room})

    def carried(self, *args, **changes):
        return self.night(*args, **changes).carried().get("ferries")


@pytest.fixture
def nights(tmp_path):
    return Nights(Store(tmp_path))


def without(*gone):
    return [n for n in range(SIZE) if n not in gone]


def stories(told):
    return [one.story for one in told.sentences]


def test_an_untouched_storyline_is_carried_on_for_good(nights):
    for _ in range(LONGEST_WAIT + 2):
        assert nights.carried() == replace(TOLD, read=0, recalled=[], recallers=[], spare=None)


@pytest.mark.parametrize(
    "change",
    [
        {"articles": range(SIZE + 1), "new": [SIZE]},
        {"articles": range(SIZE + 1), "joins": {SIZE: 1}},
        {"articles": range(SIZE + 1), "joins": {SIZE: 3}, "changed": [3]},
        {"articles": range(SIZE + 4)},
        {"articles": range(SIZE - 4)},
        {"articles": without(1)},
        {"articles": without(9)},
        {"kept": [20]},
        {"room": Room(5, 3)},
        {"room": Room(2, 4)},
        {"wording": lambda n: f"Updated. {text(n)}"},
        {"site_text": [text(9)]},
    ],
    ids=[
        *("new story", "told story grows", "leading story grows", "a tenth come", "a tenth go"),
        *("story's article lost", "summary's article lost", "owed story untold", "too few reserves"),
        *("longer summary", "cleaned otherwise", "site text"),
    ],
)
def test_a_storyline_is_read_again(nights, change):
    assert nights.carried(**change) is None


def test_one_new_article_is_read_the_same_night(nights):
    assert nights.carried(range(SIZE + 1), changed=[SIZE]) is None


def test_a_small_loss_waits_for_some_nights(nights):
    assert all(nights.carried(without(30)) for _ in range(LONGEST_WAIT))
    assert nights.carried(without(30)) is None


def test_the_room_may_move_from_night_to_night(nights):
    wider = nights.carried(room=Room(3, 3))
    assert stories(wider) == ["s0", "s1", "s2"] and [story for story, _ in wider.leads] == ["s0", "s2"]
    assert stories(nights.carried(room=Room(1, 3))) == ["s0"]
    assert stories(nights.carried(kept=[3])) == ["s3", "s0"]
    assert stories(nights.carried()) == ["s0", "s1"]


def test_no_words_are_handed_on_and_nothing_of_a_lost_article(nights):
    assert stories(nights.carried(without(2, 30), Room(3, 3))) == ["s0", "s1", "s3"]
    [table] = nights.memory.tables().values()
    kept = table["value"].item().decode()
    assert record(31)[:8] in kept
    assert not any(trace in kept for trace in ("Ferry", "article-", record(2)[:8], record(30)[:8]))


def test_a_recalled_story_goes_with_an_article_that_it_counts(tmp_path):
    recalled = [RecalledStory("recalled", "ferries", 2, 1, None, None)]
    sentences = [sentence(0, "main"), StorySentence("recalled", place(20), 0.0)]
    told = replace(TOLD, sentences=sentences, recalled=recalled, recallers=[record(20), record(21)])
    nights = Nights(Store(tmp_path), told)
    assert stories(carried := nights.carried()) == ["s0", "recalled"] and carried.recalled == recalled
    assert nights.carried(without(21)) is None


def test_the_groups_share_the_work_and_keep_the_order():
    names, sizes = list("abcdefg"), np.array([400, 10, 200, 150, 30, 300, 60])
    assert ["".join(Group(nth, 3).among(names, sizes)) for nth in range(3)] == ["ab", "cd", "efg"]


def test_the_tables_do_not_depend_on_the_groups(assemble):
    whole = assemble(newsroom.articles()).made
    settings = Settings(language="en")
    parts = [digest.STAGE.run(whole.store, whole.refs, settings, (nth, 12)).tables for nth in range(12)]
    assert 1 < sum(part["sentences"].height > 0 for part in parts) < len(parts)
    for name in ("sentences", "leads", "summaries", "recalled"):
        assert pl.concat(part[name] for part in parts).equals(whole.table("digest", name))


def test_a_night_reads_only_the_storyline_that_has_news(assemble, monkeypatch):
    def edition(rows, until, previous):
        return assemble(rows, selection={"since": "2025-03-01", "until": until}, previous=previous)

    others = [row for row in newsroom.articles() if row["published"] < "2025-03-12"]
    rows = others + corpora.strike("begins", "court")
    first = edition(rows, "2025-03-17", assemble(corpora.letters()).memory())
    second = edition(rows, "2025-03-18", first.memory())
    with monkeypatch.context() as patch:
        patch.delattr(group, "dossier_of")
        patch.delattr(outline, "title_headlines")
        patch.delattr(outline, "rank_headlines")
        quiet = edition(rows, "2025-03-18", second.memory())
    assert [(one.headline, one.sentences) for one in quiet.stories] == [
        (one.headline, one.sentences) for one in second.stories
    ]
    busy = edition(others + corpora.strike(), "2025-03-19", quiet.memory())
    assert sum(ref.items for ref in busy.made.refs["digest"]) == len(corpora.strike())
    assert "strike-ends" in busy.storyline_of("strike").summary[-1].article
