"""A report on labelled articles, made with settings of your own, such as an assistant's."""

import argparse
import os
from pathlib import Path

import polars as pl
from report_items import show_warnings

from conspectus.api import Report, make_report
from conspectus.settings import Settings
from conspectus.settings.load import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--store", help="a store to keep, so that another trial repeats only what differs")
    parser.add_argument("--out", type=Path, help="a folder to keep the report in")


def data_file(name: str) -> Path:
    [file] = Path(os.environ["CONSPECTUS_TEST_DATA"]).rglob(name)
    return file


def corpus(name: str) -> pl.DataFrame:
    return pl.read_ndjson(data_file(f"{name}.jsonl.gz"), infer_schema_length=None)


def report_on(articles: pl.DataFrame, assignments: list[str], store: str | None, out: Path | None) -> Report:
    """The report is not shown the labels, since it may be scored against them."""
    report = make_report(articles.drop("label"), out, store, load_settings(Settings, assignments=assignments))
    show_warnings(report.json)
    return report
