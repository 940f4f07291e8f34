"""Charts that do not mislead, an index of bounded size, and no hidden characters."""

import json
import random
import re
from collections import Counter

import polars as pl
from pypdf import PdfReader

from conspectus.analysis.trends.outlet_mix import Coverage, outlet_behind
from conspectus.document.names import name_figures
from conspectus.report.model import ReportData
from conspectus.settings import Settings
from tests import newsroom
from tests.report.page_index import index_table, packed, unpacked
from tests.storylines.corpora import article

HIDDEN = "\x00\x07\x1b\x7f\x9d\u061c\u200e\u200f\u202a\u202e\u2066\u2069\uffff"


def test_no_share_for_a_handful_of_articles_and_an_empty_period_is_a_gap(report):
    report.names.periods = {f"2025-03-0{day}": size for day, size in enumerate([20, 1, 0, 30, 40], start=1)}
    for name in report.names.items:
        name.by_period.share, name.by_period.tfidf, name.peak = [0.1, 1, 0, 0.2, 0.1], [1, 1, 0, 2, 1], None
    share, weight, *_, volume = (chart.lines[0] for chart in name_figures(report.names)[1].charts)
    assert share.readings == ["1 Mar: 10%", "4 Mar: 20%", "5 Mar: 10%"]
    assert [len(run) for run in share.runs] == [1, 2]
    assert [len(run) for run in weight.runs] == [len(run) for run in volume.runs] == [2, 2]


def coverage(**outlets):
    return Coverage(*(Counter({name: counts[at] for name, counts in outlets.items()}) for at in (0, 1)))


def test_a_peak_is_put_down_to_an_outlet_only_if_the_mix_explains_it():
    usual = coverage(local=(900, 45), foreign=(100, 80))
    assert outlet_behind(coverage(local=(50, 3), foreign=(50, 40)), usual) == "foreign"
    assert outlet_behind(coverage(local=(50, 3), newcomer=(50, 45)), usual) == "newcomer"
    assert outlet_behind(coverage(local=(85, 50), foreign=(15, 13)), usual) is None
    assert outlet_behind(coverage(**{f"blog{n}": (1, 1) for n in range(20)}), usual) is None


def test_the_report_says_when_a_peak_is_one_outlets(publish):
    chance, words = random.Random(0), sorted(set(re.findall(r"\b[a-z]{5,}\b", str(newsroom.articles()))))
    rows = [
        article(
            f"wire-{n}",
            None,
            f"Officials in Peru said that the {' '.join(chance.sample(words, 14))}.",
            9,
            "Andes Wire",
        )
        for n in range(20)
    ]
    out, _ = publish(newsroom.articles() + rows, Settings(entities={"period": "week"}))
    peru = next(
        n
        for n in ReportData.model_validate_json((out / "report.json").read_bytes()).names.items
        if n.name == "Peru"
    )
    assert (peru.peak.period, peru.peak.outlet, peru.peak.otherwise) == ("2025-03-10", "Andes Wire", 0)
    for name in ("report.md", "report.html"):
        assert (
            "The peak of Peru (10 Mar) comes mostly from the mix of outlets: Andes Wire had"
            in (out / name).read_text()
        )


def test_long_addresses_shorten_the_index_and_not_swell_the_page(published, report):
    made, chance = published[1], random.Random(0)
    table = pl.concat([index_table(made)] * 30)
    table = table.with_columns(
        url=pl.Series([f"https://a.example/{chance.randbytes(700).hex()}" for _ in range(table.height)])
    )
    report.settings["report"]["index"] = table.height
    text = packed(table, report, made.table("assemble", "names"))
    assert len(text) <= 1_000_000
    assert 800 < len(unpacked(text)["articles"]["title"]) < table.height


def test_where_room_is_short_rare_names_go_before_articles_do(published, report):
    made, chance = published[1], random.Random(0)
    table = index_table(made)
    phrases = [[f"N{chance.randbytes(20).hex()}" for _ in range(800)] for _ in range(table.height)]
    report.settings["report"]["index"] = table.height
    text = packed(table.with_columns(phrases=pl.Series(phrases)), report, made.table("assemble", "names"))
    content = unpacked(text)
    assert len(text) <= 1_000_000 and len(content["articles"]["title"]) == table.height
    assert 20 < (read := content["phrases"]["read"]) < table.height
    assert set(content["phrases"]["phrase"]) == {phrase for own in phrases[:read] for phrase in own}


def test_control_and_direction_characters_reach_no_output(publish):
    fields = ("id", "title", "text", "source", "url", "label")
    rows = [
        row | {field: row[field][:9] + HIDDEN + row[field][9:] for field in fields}
        for row in newsroom.articles()[:20]
    ]
    out, made = publish(rows, Settings(), beside={"odd\u202e.jsonl": b"{"})
    page = (out / "report.html").read_text()
    outputs = [
        page,
        (out / "report.md").read_text(),
        *(sheet.extract_text() for sheet in PdfReader(out / "report.pdf").pages),
        *(
            json.dumps(content, ensure_ascii=False, default=str)
            for content in (
                json.loads((out / "report.json").read_text()),
                unpacked(re.search('<template id="index">(.*)</template>', page)[1]),
                made.meta("publish"),
                *(pl.read_parquet(out / f"{name}.parquet").rows() for name in ("articles", "entities")),
            )
        ),
    ]
    assert not any(re.search(rf"[{HIDDEN}]|\\u00[01]", output) for output in outputs)
    assert set(pl.read_parquet(out / "articles.parquet")["source"].drop_nulls()) == set(newsroom.OUTLETS)
