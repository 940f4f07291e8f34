"""A report whose table of articles is too large to hold in memory."""

import gc
import pickle
import tempfile

import polars as pl

from conspectus import api
from conspectus.store.artifact import Job, Output
from conspectus.store.store import Store


def test_its_temporary_file_goes_with_it_and_a_copy_does_without(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr(api, "_MOST_HELD", 0)
    store, articles = Store(tmp_path / "store"), pl.DataFrame({"text": ["The harbour reopened."]})
    published = store.commit(Job("publish", 1), Output(tables={"articles": articles}))
    report = api.Report(store, published, {"files": published.files}, None)
    store.folder.remove()
    sent = pickle.dumps(report)
    assert report.articles.equals(articles)
    assert any(scratch.iterdir())

    del report
    gc.collect()
    assert not any(scratch.iterdir())
    assert pickle.loads(sent).articles.equals(articles)
