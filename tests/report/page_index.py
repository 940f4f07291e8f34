"""Packing and unpacking the page's index, as the stages and the page do."""

import base64
import gzip
import json

from conspectus.document import index
from conspectus.languages.english import ENGLISH
from conspectus.pipelines.report.search import index_of


def index_table(made):
    return index_of(made, ENGLISH)


def packed(table, report, names):
    return index.packed(index.packed_articles(table, names, report.settings["report"]["index"], {}), report)


def unpacked(text):
    parts = [json.loads(gzip.decompress(base64.b64decode(part))) for part in text.split(" ")]
    return {name: value for part in parts for name, value in part.items()}
