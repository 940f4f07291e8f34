from dataclasses import replace
from itertools import count

import pytest

from conspectus.analysis.headings import known_vectors
from conspectus.analysis.summarize import gflow
from conspectus.engine.memo import Memo
from conspectus.engine.stage import Inputs
from conspectus.pipeline import advance
from conspectus.settings import Settings
from conspectus.store.artifact import Job, Output
from conspectus.store.store import Store
from tests import newsroom

NIGHTS = count()


def handed_on(store, **content):
    return store.commit(Job("previous", 1, {"night": [str(next(NIGHTS))]}), Output(**content))


def test_a_memo_hands_on_only_what_was_asked_and_only_to_the_same_recipe(tmp_path):
    store = Store(tmp_path)

    def after(memo):
        return Inputs(
            store, {"previous": [handed_on(store, tables=memo.tables() if memo else {})]}, recipe="one"
        )

    first = Memo(after(None), "notes")
    first.keep(["ferry", 1], b"late")
    first.keep("pier", b"shut")
    assert Memo(replace(after(first), recipe="two"), "notes").recall("pier") is None
    second = Memo(after(first), "notes")
    assert (second.recall(["ferry", 1]), second.recall(["ferry", 2])) == (b"late", None)
    assert second.tables()["memory_notes"]["value"].to_list() == [b"late"]
    assert Memo(Inputs(store, {"previous": []}), "notes").tables() == {}


@pytest.mark.slow
def test_an_edition_with_no_news_writes_no_paragraph_and_encodes_no_heading_again(tmp_path, monkeypatch):
    store, path = Store(tmp_path / "store"), newsroom.write(tmp_path / "in.jsonl", newsroom.articles())

    def edition(before):
        refs = (
            [ref for name, own in before.refs.items() if name != "previous" for ref in own] if before else []
        )
        files = {
            name: store.read(ref, name) for ref in refs for name in ref.files if name.startswith("memory_")
        }
        return advance(store, [str(path)], Settings(), "assemble", previous=handed_on(store, files=files))

    # A story is next told from the date that it was told under, so its sources take some nights to settle.
    second = edition(edition(edition(edition(None))))
    monkeypatch.delattr(gflow, "source_sentences")
    monkeypatch.setattr(
        known_vectors, "sentence_vectors", lambda *_: pytest.fail("a phrase is encoded again")
    )
    third = edition(second)
    for table in (("digest", "sentences"), ("headings", "memory_labels")):
        assert third.refs[table[0]][0].key != second.refs[table[0]][0].key
        assert third.table(*table).height and third.table(*table).equals(second.table(*table))
