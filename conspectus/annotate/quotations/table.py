"""The quotations of a shard, from its sentences and mentions."""

import polars as pl

from conspectus.annotate.marks import plain_marks
from conspectus.annotate.quotations import attribution, inverted
from conspectus.annotate.quotations.cast import Mention
from conspectus.annotate.tables import QUOTATIONS
from conspectus.languages.language import Language


def quotation_table(articles: pl.DataFrame, mentions: pl.DataFrame, language: Language) -> pl.DataFrame:
    """`articles` has `record`, `text`, and the `starts` and `ends` of their sentences."""
    if not language.in_full:
        return QUOTATIONS.to_frame()
    if language.grammar:
        mentions = mentions.filter(kind="person")
    named, rows = mentions.group_by("record").agg(Mention._fields), []
    articles = (
        articles.select("record", "text", "starts", "ends")
        .join(named, on="record", how="left", maintain_order="left")
        .with_columns(pl.col(Mention._fields).fill_null([]))
    )
    for record, text, starts, ends, *fields in articles.iter_rows():
        spans, own = list(zip(starts, ends, strict=True)), map(Mention._make, zip(*fields, strict=True))
        if language.grammar:
            found = inverted.quotations(plain_marks(text, language), spans, list(own), language.grammar)
        else:
            found = attribution.quotations(text, spans, own)
        rows += [(record, *one, text[one.start : one.end]) for one in found]
    return pl.DataFrame(rows, QUOTATIONS, orient="row")
