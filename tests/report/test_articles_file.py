import polars as pl

from conspectus.report.articles_file import write_articles


def test_texts_are_written_in_the_order_of_the_rows_however_the_shards_hold_them(tmp_path, monkeypatch):
    monkeypatch.setattr("conspectus.report.articles_file._ROWS_AT_ONCE", 2)
    records = ["e", "a", None, "lost", "b", "a", "d"]
    articles = pl.DataFrame({"record": records, "id": [*"1234567"], "outlets": [["Post"]] * 7})
    shards = [pl.DataFrame({"record": [*own], "text": [*own.upper()]}) for own in ("ab", "de")]
    write_articles(path := tmp_path / "articles.parquet", articles, {"text": lambda _: shards})
    written = pl.read_parquet(path)
    assert written.columns == ["id", "text", "outlets"]
    assert written["text"].to_list() == ["E", "A", None, None, "B", "A", "D"]
    assert written.drop("text").equals(articles.drop("record"))
    assert pl.read_parquet_metadata(path)["conspectus_format"] == "1"
